import { withHandle } from '$lib/base/pool';
import { deletedDocumentIds } from '$lib/store/catalog';
import { Conversation } from '$lib/store/documents/conversation';
import {
  conversationDoc,
  conversationIdOf,
  SETTINGS_DOC,
  workspaceIdOf,
} from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import type { Store } from '$lib/store/store';
import { deletedSettings } from '../settings-records';
import { mergedSettings } from './merge-settings';
import { readUnsavedWork, type UnsavedDocument, type UnsavedWork } from './read';

/** A file of unsaved work that has been read and checked. Nothing has been written yet. */
export interface UnsavedPlan {
  work: UnsavedWork;
  /** The documents that were deleted on this device, and that `revive` brings back. */
  deletedDocuments: Set<string>;
  /** The names of the file's conversations, files and settings that were deleted on this device. */
  deleted: string[];
}

/** The workspace that a document uses, or is part of. */
function workspaceOf({ id, doc }: UnsavedDocument): string | undefined {
  const conversation = conversationIdOf(id);
  if (conversation === undefined) return workspaceIdOf(id);
  return Conversation.of(doc).meta.value.workspace ?? conversation;
}

export async function planUnsavedWork(store: Store, file: Blob): Promise<UnsavedPlan> {
  const work = await readUnsavedWork(file);
  await store.flush();
  const gone = await deletedDocumentIds(store);
  const workspaces = new Set(work.documents.flatMap((document) => workspaceOf(document) ?? []));
  const deletedDocuments = new Set(
    gone.filter(
      (id) => workspaces.has(workspaceIdOf(id) ?? '') || work.documents.some((each) => each.id === id),
    ),
  );

  const lost = work.documents.filter(({ id }) => deletedDocuments.has(id));
  const conversations = lost.filter(({ id }) => conversationIdOf(id) !== undefined);
  const deleted = conversations.map(({ doc }) => Conversation.of(doc).title);
  for (const workspace of new Set(lost.flatMap(({ id }) => workspaceIdOf(id) ?? []))) {
    if (conversations.some((each) => workspaceOf(each) === workspace)) continue;
    const paths = lost
      .filter(({ id }) => workspaceIdOf(id) === workspace)
      .flatMap(({ doc }) => [...new FileTable(doc).index.value.byPath.keys()]);
    deleted.push(paths.length > 0 ? `The files ${paths.join(', ')}` : 'Text that you typed in a canvas');
    if (gone.includes(conversationDoc(workspace))) deletedDocuments.add(conversationDoc(workspace));
  }
  const settings = work.documents.find(({ id }) => id === SETTINGS_DOC);
  if (settings)
    await withHandle(store.open(SETTINGS_DOC), ({ doc }) => {
      deleted.push(...deletedSettings(doc, mergedSettings(doc, settings)));
    });
  return { work, deletedDocuments, deleted };
}
