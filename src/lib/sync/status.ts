import type { SyncView } from './leader/messages';

export interface SyncStatus {
  state: 'synced' | 'pending' | 'failed' | 'damaged';
  message: string;
}

/** Summarises the view as one state, with a message for the user. */
export function statusOf({
  failure,
  damaged,
  waiting,
  unreadable,
  pending,
  questions,
}: SyncView): SyncStatus {
  if (failure) return { state: 'failed', message: failure.message };
  const harmless = 'Nothing on this device was harmed.';
  if (damaged.length > 0) {
    const objects =
      damaged.length === 1 ? 'An object in the bucket was' : `${damaged.length} objects in the bucket were`;
    return {
      state: 'damaged',
      message: `${objects} changed, swapped or cut short, and cannot be read. ${harmless}`,
    };
  }
  if (waiting > 0) {
    return {
      state: 'damaged',
      message: `Some changes build on others that the bucket has lost. ${harmless}`,
    };
  }
  if (unreadable > 0) {
    const message =
      'Part of this device’s own storage is damaged, and is left out. All else is synced. A backup names what cannot be read.';
    return { state: 'failed', message };
  }
  if (questions.length > 0)
    return {
      state: 'pending',
      message: 'What differs from your other devices waits for your choice. All else syncs.',
    };
  return pending
    ? { state: 'pending', message: 'Changes are on their way.' }
    : { state: 'synced', message: 'The bucket has everything on this device.' };
}
