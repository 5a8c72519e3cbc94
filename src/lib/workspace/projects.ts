import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import type { WorkspaceFile } from '$lib/domain/files';
import { freePath, PROJECT_FOLDER } from '$lib/domain/paths';
import { existingDocumentIds } from '$lib/store/catalog';
import { deleteConversations, deleteWorkspace } from '$lib/store/conversations/delete';
import { allRows, conversationsIn } from '$lib/store/conversations/rows';
import { updateMeta } from '$lib/store/conversations/update-meta';
import { Conversation } from '$lib/store/documents/conversation';
import { conversationDoc } from '$lib/store/documents/document-ids';
import type { Settings } from '$lib/store/documents/settings';
import type { Store } from '$lib/store/store';
import { copyFile } from './revisions/copy-files';
import { fetchContents } from './revisions/fetch-contents';
import type { Session, Sessions } from './session';

/** Deletes a project and its files. Its conversations are deleted too, or kept outside any project. */
export async function deleteProject(
  store: Store,
  settings: Settings,
  id: string,
  conversations: 'keep' | 'delete',
): Promise<void> {
  await store.flush();
  const members = await conversationsIn(store, { project: id });
  if (conversations === 'delete') await deleteConversations(store, members);
  else for (const member of members) await updateMeta(store, member, { project: undefined });
  await removeUnstartedFrom(store, id);
  settings.projects.delete(id);
  await deleteWorkspace(store, id);
}

/** Takes unstarted conversations, which no list shows, out of a project. Their writes to a deleted project would be lost. */
async function removeUnstartedFrom(store: Store, project: string): Promise<void> {
  const listed = new Set((await allRows(store)).map(({ id }) => conversationDoc(id)));
  const docs = await existingDocumentIds(store, conversationDoc(''));
  for (const id of docs.filter((each) => !listed.has(each))) {
    await withHandle(store.open(id), ({ doc }) => {
      const { meta } = Conversation.of(doc);
      if (meta.value.project === project) meta.update({ project: undefined });
    });
  }
}

/** Moves one of a conversation's own files, with its revisions, under `project/`. */
export async function moveToProject(sessions: Sessions, session: Session, fileId: string): Promise<void> {
  const { workspace, conversation } = session;
  const { project } = conversation.meta.value;
  if (project === undefined) throw new Error('This conversation is not in a project.');
  await fetchContents(workspace.volume, [{ id: fileId }]);
  await workspace.checkpoint();
  const file = workspace.volume.file(fileId);
  // Branches hold this file under the same id, and must go on seeing their own.
  const id = newId();
  await withHandle(sessions.openVolume(project), (volume) => {
    const path = freePath(file.path, (taken) => volume.table.index.value.byPath.has(taken));
    copyFile(workspace.volume, volume, { id: fileId, path, hash: file.revision.hash }, id);
  });
  if (conversation.meta.value.canvas === fileId) session.activate(id);
  workspace.delete(fileId);
}

export function isProjectFile({ workspace }: Session, file: WorkspaceFile): boolean {
  return file.path.startsWith(PROJECT_FOLDER) && workspace.volumeOf(file.id) !== workspace.volume;
}

/** Starts an empty conversation in the same project, with the same canvas: a copy, unless it is the project's. */
export async function newSession(sessions: Sessions, from: Session): Promise<string> {
  await from.workspace.checkpoint();
  const { canvas } = from;
  if (canvas) await fetchContents(from.workspace.volume, [canvas]);
  return withHandle(sessions.open(newId()), (session) => {
    session.conversation.meta.update({ project: from.conversation.meta.value.project });
    if (canvas && !isProjectFile(from, canvas)) {
      copyFile(from.workspace.volume, session.workspace.volume, { ...canvas, hash: canvas.revision.hash });
    }
    if (canvas) session.activate(canvas.id);
    return session.id;
  });
}
