import { messageOf } from '$lib/base/errors';
import type { Store } from '$lib/store/store';
import { ACCESS, type Folder } from '$lib/workspace/folder/disk';
import type { BackupKey } from './encryption';
import { notifyBackupStatus, backupName, changedSinceBackup, DAY_MS, recordBackup } from './last-backup';
import type { JobControls } from './layout';
import type { BackupSource } from './write';

const SLOT = 'backup/folder';
const CHECK_EVERY_MS = 10 * 60_000;
export const KEPT_BACKUPS = 5;

/** The settings and state of automatic backups to a folder. They are stored on this device only. */
export interface BackupSchedule {
  folder: Folder;
  everyDays: number;
  key?: BackupKey;
  /** The backups that this schedule wrote, oldest first. No other file in the folder is ever removed. */
  written: string[];
  lastTime?: number;
  failure?: string;
}

export function readSchedule(store: Store): Promise<BackupSchedule | undefined> {
  return store.slot<BackupSchedule>(SLOT).get();
}

/** Passing undefined turns automatic backups off, and leaves the folder as it is. */
export async function setSchedule(store: Store, schedule: BackupSchedule | undefined): Promise<void> {
  const slot = store.slot<BackupSchedule>(SLOT);
  await (schedule ? slot.set(schedule) : slot.delete());
  notifyBackupStatus();
}

export async function changeSchedule(store: Store, changes: Partial<BackupSchedule>): Promise<void> {
  const schedule = await readSchedule(store);
  if (schedule) await setSchedule(store, { ...schedule, ...changes });
}

async function writeToFolder(
  source: BackupSource,
  { folder, key, written }: BackupSchedule,
  job: JobControls,
): Promise<Partial<BackupSchedule>> {
  if ((await folder.queryPermission(ACCESS)) !== 'granted')
    throw new Error('The browser needs your permission to use the folder again.');
  const { writeBackup } = await import('./write');
  const name = backupName();
  const file = await (await folder.getFileHandle(name, { create: true })).createWritable();
  const { seq, damaged } = await writeBackup(source, file, { ...job, key }).catch(async (error: unknown) => {
    await Promise.allSettled([file.abort()]);
    await Promise.allSettled([folder.removeEntry(name)]);
    throw error;
  });
  await recordBackup(source.store, seq);

  const all = [...new Set(written).add(name)];
  // An older backup may hold the last sound copy of something damaged.
  const old = damaged.length > 0 ? [] : all.slice(0, -KEPT_BACKUPS);
  await Promise.allSettled(old.map((each) => folder.removeEntry(each)));
  const failure =
    damaged.length > 0 ? `Left out, being damaged or not on this device: ${damaged.join(', ')}.` : undefined;
  return { written: all.slice(old.length), lastTime: Date.now(), failure };
}

/** Backs up to the chosen folder, in one tab at a time. A failure is kept in the schedule. */
export async function runSchedule(
  source: BackupSource,
  when: 'now' | 'if-due',
  job: JobControls = {},
): Promise<void> {
  const { store } = source;
  await navigator.locks.request(store.lockName('backup'), async () => {
    const schedule = await readSchedule(store);
    if (!schedule) return;
    const isTime = Date.now() - (schedule.lastTime ?? 0) >= schedule.everyDays * DAY_MS;
    if (when === 'if-due' && !(isTime && (await changedSinceBackup(store)).length > 0)) return;
    const outcome = await writeToFolder(source, schedule, job).catch((error: unknown) =>
      job.signal?.aborted ? {} : { failure: messageOf(error) },
    );
    await changeSchedule(store, outcome);
  });
}

export function startSchedule(source: BackupSource): void {
  // If even the failure cannot be stored, the next check tries again.
  const check = (): void => void runSchedule(source, 'if-due').catch(() => undefined);
  setInterval(check, CHECK_EVERY_MS);
  check();
}
