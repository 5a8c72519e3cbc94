import type { Scope } from '$lib/transfer/backup/scope';
import type { Data } from '$lib/transfer/backup/write';
import { showDialog } from '../kit/show-dialog';

export async function backUp(data: Data, scope: Scope = 'all'): Promise<void> {
  await showDialog((await import('./BackupDialog.svelte')).default, { data, scope });
}
