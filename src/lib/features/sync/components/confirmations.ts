import { messageOf } from '$lib/base/errors';
import { until } from '$lib/base/signal';
import type { SyncController } from '$lib/sync/controller';
import type { Device } from '$lib/sync/live/presence';
import { trustedKeys } from '$lib/sync/membership/public-keys';
import { beginRemoval } from '$lib/sync/membership/removal';
import { turnOff } from '$lib/sync/setup';
import type { Sync } from '$lib/sync/sync';
import { idleUntil } from '$lib/ui/kit/actions';
import { confirm } from '$lib/ui/kit/overlays/ask';
import { showRecoveryCode } from './recovery';
import { describeRemoval } from './wording';

/** Large files are fetched first, so that this device is left with everything. */
export async function askToTurnOff(controller: SyncController, sync: Sync): Promise<void> {
  const unsent = sync.view.value.pending ? ' Its latest changes have not reached the bucket.' : '';
  const { removal } = sync.config;
  const unfinished = removal ? ` “${removal.name}” has not been removed yet, and would go on syncing.` : '';
  const agreed = await confirm({
    title: 'Turn off sync?',
    message: `Everything stays on this device and in the bucket.${unsent}${unfinished} To turn it on again, you need a pairing link or the recovery code.`,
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
  if (!complete) return;
  // Turning off forgets the keys, after which a half-made copy could not be deleted and a new code not shown.
  const latest = await controller.ready();
  if (latest?.config.removal) await latest.cancelRemoval();
  if ((await controller.ready())?.config.newCode) await showRecoveryCode(controller);
  await turnOff(controller);
}

/** The new key goes only to the devices that the question names. Shows the new recovery code when it is done. */
export async function askToRemove(
  sync: SyncController,
  { id, name }: Device,
  devices: Device[],
): Promise<void> {
  const { store } = sync.host;
  const others = devices.filter((device) => device.id !== id);
  const staying = await trustedKeys(
    store,
    others.map((device) => device.id),
  );
  const message = describeRemoval(others, staying);
  if (!(await confirm({ title: `Remove “${name}”?`, message, action: 'Remove', danger: true }))) return;
  await beginRemoval(store, { device: id, name, staying });
  await sync.restart();
  const before = sync.current.value?.config.secret;
  const after = await idleUntil(until(sync.current, (current) => !current?.config.removal));
  // Elsewhere in the app, the notice offers the code, and no dialog interrupts.
  if (after && after.config.secret !== before && location.hash === '#/settings/sync')
    await showRecoveryCode(sync);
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
