import { backupName, recordBackup } from '$lib/backup/last-backup';
import type { BackupScope } from '$lib/backup/scope';
import type { BackupSource } from '$lib/backup/write';
import { download } from '$lib/ui/kit/download';
import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
import { runBackup } from './backup-job.svelte';

/** Asks for a passphrase, and starts a backup that is downloaded once it is whole. */
export async function backUp(source: BackupSource, scope: BackupScope = 'all'): Promise<void> {
  const whole = scope === 'all';
  const passphrase = await showDialog((await import('./BackupDialog.svelte')).default, { whole });
  if (!passphrase) return;
  void runBackup(async (job) => {
    const { backupBlob } = await import('$lib/backup/write');
    const { blob, seq, damaged } = await backupBlob(source, { ...job, scope, key: await passphrase.key() });
    download(backupName(whole ? 'backup' : 'export'), blob);
    if (whole) await recordBackup(source.store, seq);
    if (damaged.length > 0) return `Left out, being damaged or not on this device: ${damaged.join(', ')}.`;
  });
}
