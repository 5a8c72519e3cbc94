import { messageOf } from '$lib/domain/errors';
import { turnOff } from '$lib/transfer/sync/setup';
import type { SyncSwitch } from '$lib/transfer/sync/switch';
import type { Sync } from '$lib/transfer/sync/sync';
import { confirm } from '../kit/ask';

/** Large files are fetched first, so that this device is left with everything. */
export async function askToTurnOff(syncSwitch: SyncSwitch, sync: Sync): Promise<void> {
  const unsent = sync.view.value.pending ? ' Its latest changes have not reached the bucket.' : '';
  const agreed = await confirm({
    title: 'Turn off sync?',
    message: `Everything stays on this device and in the bucket.${unsent} To turn it on again, you need a pairing link or the recovery code.`,
    action: 'Turn off',
  });
  if (!agreed) return;
  const complete = await sync.downloadAll().then(
    () => true,
    (error: unknown) =>
      confirm({
        title: 'Some large files are not on this device',
        message: `${messageOf(error)}\nThey stay in the bucket, and cannot be opened here while sync is off.`,
        action: 'Turn off anyway',
        danger: true,
      }),
  );
  if (complete) await turnOff(syncSwitch);
}

export async function askToRepair(sync: Sync): Promise<void> {
  const agreed = await confirm({
    title: 'Repair the bucket?',
    message:
      'Each of your devices sends all that it has again, the next time it syncs, in place of what is there.',
    action: 'Repair',
  });
  if (agreed) sync.repair();
}
