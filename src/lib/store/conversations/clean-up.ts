/** Removes, at start-up, conversation data that the user can no longer reach. */
import { forgetHistoriesOfDeleted } from '../device/command-history';
import { conversationDoc, workspaceDoc } from '../documents/document-ids';
import type { Store } from '../store';
import { deleteConversations } from './delete';
import type { Drafts } from './drafts';
import { LAST_SHOWN_PREFIX } from './unstarted';

const ABANDONED_AFTER_MS = 30 * 24 * 60 * 60_000;

/**
 * Deletes the unstarted conversations that this device last showed long ago. They are not listed, so once their tab has
 * closed nobody can reach or delete their files. Each device cleans up only its own.
 */
export async function deleteAbandonedConversations(store: Store, now = Date.now()): Promise<void> {
  const { device, docs, list } = store.db;
  const old = await device
    .where(':id')
    .startsWith(LAST_SHOWN_PREFIX)
    .and((shown) => now - (shown as number) > ABANDONED_AFTER_MS)
    .primaryKeys();
  for (const key of old) {
    const id = key.slice(LAST_SHOWN_PREFIX.length);
    const stored = await docs.bulkGet([conversationDoc(id), workspaceDoc(id)]);
    if (stored.some((row) => row && !row.deleted) && !(await list.get(id)))
      await deleteConversations(store, [id]);
    await device.delete(key);
  }
}

/** Erases the drafts and the terminal's history of conversations that have been deleted. */
export async function eraseDraftsOfDeleted(store: Store, drafts: Drafts): Promise<void> {
  await forgetHistoriesOfDeleted(store);
  const { conversations } = drafts;
  const rows = await store.db.docs.bulkGet(conversations.map(conversationDoc));
  await drafts.erase(conversations.filter((_, index) => rows[index]?.deleted));
}
