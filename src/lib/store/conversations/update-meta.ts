import { withHandle } from '$lib/base/pool';
import type { ConversationMeta } from '$lib/domain/conversation/conversation';
import { Conversation } from '../documents/conversation';
import { canvasDoc, conversationDoc, linkKey, workspaceDoc } from '../documents/document-ids';
import type { Store } from '../store';

export function updateMeta(store: Store, id: string, changes: Partial<ConversationMeta>): Promise<void> {
  return withHandle(store.open(conversationDoc(id)), ({ doc }) => Conversation.of(doc).meta.update(changes));
}

/** The documents that make up a workspace: its own and its canvases. */
export async function workspaceDocuments(store: Store, workspace: string): Promise<string[]> {
  const canvases = await store.db.docs.where('id').startsWith(canvasDoc(workspace, '')).primaryKeys();
  return [workspaceDoc(workspace), ...canvases];
}

export async function deleteWorkspace(store: Store, workspace: string): Promise<void> {
  await store.delete(await workspaceDocuments(store, workspace));
  await store.db.device.delete(linkKey(workspace));
}

/** Deletes conversations for good, and each workspace that no other conversation names. Their runs stop. */
export async function deleteConversations(store: Store, ids: string[]): Promise<void> {
  await store.flush();
  const { list } = store.db;
  const doomed = new Set(ids);
  const rows = await list.bulkGet(ids);
  const workspaces = new Set(ids.map((id, index) => rows[index]?.workspace ?? id));
  const orphans = await Promise.all(
    [...workspaces].map(async (workspace) => {
      const users = await list.where({ workspace }).primaryKeys();
      return users.every((id) => doomed.has(id)) ? workspaceDocuments(store, workspace) : [];
    }),
  );
  await store.delete([...ids.map(conversationDoc), ...orphans.flat()]);
  const gone = [...workspaces].filter((_, index) => orphans[index]?.length);
  await store.db.device.bulkDelete(gone.map(linkKey));
}
