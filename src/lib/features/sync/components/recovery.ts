import type { SyncController } from '$lib/sync/controller';
import { changeConfig } from '$lib/sync/setup';
import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
import RecoveryDialog from './RecoveryDialog.svelte';

/** Shows the recovery code. The notice about a new code is removed once the user has seen it. */
export async function showRecoveryCode(sync: SyncController): Promise<void> {
  const config = (await sync.ready())?.config;
  if (!config) return;
  await showDialog(RecoveryDialog, { secret: config.secret, isNew: !!config.newCode });
  if (config.newCode && sync.current.value?.config.secret === config.secret)
    await changeConfig(sync, { newCode: undefined });
}
