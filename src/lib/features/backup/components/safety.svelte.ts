import { isBackupOverdue, lastBackup, onBackupStatusChange, type LastBackup } from '$lib/backup/last-backup';
import { readSchedule, type BackupSchedule } from '$lib/backup/schedule';
import { throttle } from '$lib/base/async';
import type { Store } from '$lib/store/store';

const RECHECK_MS = 30_000;

interface Facts {
  persistent: boolean;
  overdue: boolean;
  last?: LastBackup;
  schedule?: BackupSchedule;
}

/** How safe this device's data is, kept up to date while the component that made it lives. */
export class Safety {
  facts = $state.raw<Facts>();

  constructor(private readonly store: Store) {
    $effect(() => {
      // A database that cannot be read is reported by the list of conversations.
      const read = (): void => void this.read().catch(() => undefined);
      const later = throttle(RECHECK_MS, read);
      const stops = [
        onBackupStatusChange(read),
        store.onCommit(() => later.schedule()),
        () => later.cancel(),
      ];
      read();
      return () => stops.forEach((stop) => stop());
    });
  }

  async read(): Promise<void> {
    const [persistent, overdue, last, schedule] = await Promise.all([
      navigator.storage.persisted(),
      isBackupOverdue(this.store),
      lastBackup(this.store),
      readSchedule(this.store),
    ]);
    this.facts = { persistent, overdue, last, schedule };
  }
}
