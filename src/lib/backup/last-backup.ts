import type { Unsubscribe } from '$lib/base/signal';
import { entriesChangedAfter } from '$lib/store/catalog';
import { leastRecentlyUpdatedRow } from '$lib/store/conversations/rows';
import { conversationIdOf } from '$lib/store/documents/document-ids';
import type { Store } from '$lib/store/store';

const SLOT = 'backup/last';
export const DAY_MS = 24 * 60 * 60_000;
const OVERDUE_CONVERSATIONS = 20;
const OVERDUE_AFTER_MS = 14 * DAY_MS;

export interface LastBackup {
  time: number;
  /** The sequence number of the last commit that the backup holds. */
  seq: number;
}

const listeners = new Set<() => void>();

/** Calls the listener whenever this tab makes a backup or changes the schedule. */
export function onBackupStatusChange(listener: () => void): Unsubscribe {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function notifyBackupStatus(): void {
  for (const listener of listeners) listener();
}

export function lastBackup(store: Store): Promise<LastBackup | undefined> {
  return store.slot<LastBackup>(SLOT).get();
}

export async function recordBackup(store: Store, seq: number): Promise<void> {
  // This fails when storage is full. The backup itself is still good.
  await store
    .slot<LastBackup>(SLOT)
    .set({ time: Date.now(), seq })
    .catch(() => undefined);
  notifyBackupStatus();
}

/** The ids of the documents that have changed since the last backup. */
export async function changedSinceBackup(store: Store): Promise<string[]> {
  const rows = await entriesChangedAfter(store, (await lastBackup(store))?.seq ?? 0);
  return rows.filter(({ deleted }) => !deleted).map(({ id }) => id);
}

/**
 * Whether to remind the user: many conversations have changed since the last backup, or a change has waited for
 * long.
 */
export async function isBackupOverdue(store: Store): Promise<boolean> {
  const changed = await changedSinceBackup(store);
  if (changed.filter((id) => conversationIdOf(id) !== undefined).length >= OVERDUE_CONVERSATIONS) return true;
  const since = (await lastBackup(store))?.time ?? (await leastRecentlyUpdatedRow(store))?.createdAt;
  return changed.length > 0 && Date.now() - (since ?? Infinity) > OVERDUE_AFTER_MS;
}

/** A file name that sorts by time, such as `easel-backup-2031-05-04-093000.zip`. The time is in UTC. */
export function backupName(kind = 'backup'): string {
  return `easel-${kind}-${new Date().toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '')}.zip`;
}
