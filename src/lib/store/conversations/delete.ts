import {
  canvasDoc,
  conversationDoc,
  folderLinkKey,
  pushAttemptKey,
  workspaceDoc,
} from '../documents/document-ids';
import type { Store } from '../store';
import { secureCopies } from './unsaved-copies';

/** The documents that make up a workspace: its own and its canvases. */
export async function workspaceDocuments(store: Store, workspace: string): Promise<string[]> {
  const canvases = await store.db.docs.where('id').startsWith(canvasDoc(workspace, '')).primaryKeys();
  return [workspaceDoc(workspace), ...canvases];
}

function slotKeysOf(workspace: string): string[] {
  return [folderLinkKey(workspace), pushAttemptKey(workspace)];
}

export async function deleteWorkspace(store: Store, workspace: string): Promise<void> {
  await store.delete(await workspaceDocuments(store, workspace));
  await store.db.device.bulkDelete(slotKeysOf(workspace));
}

/** Deletes conversations permanently, with each workspace that no other conversation uses. Their runs stop. */
export async function deleteConversations(store: Store, ids: string[]): Promise<void> {
  await secureCopies(store);
  const { list } = store.db;
  const deleting = new Set(ids);
  const rows = await list.bulkGet(ids);
  const workspaces = new Set(ids.map((id, index) => rows[index]?.workspace ?? id));
  const unusedDocuments = await Promise.all(
    [...workspaces].map(async (workspace) => {
      const users = await list.where({ workspace }).primaryKeys();
      return users.every((id) => deleting.has(id)) ? workspaceDocuments(store, workspace) : [];
    }),
  );
  await store.delete([...ids.map(conversationDoc), ...unusedDocuments.flat()]);
  const gone = [...workspaces].filter((_, index) => unusedDocuments[index]?.length);
  await store.db.device.bulkDelete(gone.flatMap(slotKeysOf));
}
