import type { Store } from '../store';
import { commandHistory } from './command-history';
import { revokeConsentsOf } from './consents';
import { deleteSlots } from './slot-groups';

/** Removes what this device keeps about documents that have been deleted. */
export async function forget(store: Store, docs: string[]): Promise<void> {
  const histories = docs.map((doc) => commandHistory(store, doc));
  await Promise.all([revokeConsentsOf(store, docs), deleteSlots(store, histories)]);
}
