import type { Bytes } from '$lib/base/bytes';
import { isEditable, textOfFile, type FileChange, type WorkspaceFile } from '$lib/domain/files';
import { withOriginal } from './overwritten';
import type { Workspace } from './workspace';

/** Undoes changes, given oldest first, in one commit. Later edits are kept. Returns the changes that those blocked. */
export async function undoAll(workspace: Workspace, logged: FileChange[]): Promise<FileChange[]> {
  const { store } = workspace.volume;
  const changes = logged.map((change) => withOriginal(workspace, change));
  // A file or a content that is gone must fail before anything has changed.
  const contents = new Map<FileChange, Bytes>();
  for (const change of changes) {
    const { id, hash, before } = change;
    if (before === null) continue;
    const { revision } = workspace.volumeOf(id).file(id);
    if (hash === null || change.movedFrom) continue;
    contents.set(change, await contentOf(workspace, change, before));
    if (isEditable(revision)) await contentOf(workspace, change, hash);
  }
  const keptMoves = new Set(
    changes.filter((change) => change.movedFrom && isRenamedSince(workspace, change.id, changes)),
  );
  return store.atomically(async () => {
    const blocked: FileChange[] = [];
    for (const change of changes.toReversed())
      if (keptMoves.has(change)) blocked.push(change);
      else if (change.movedFrom) moveBack(workspace, change.id, change.movedFrom);
      else if (await undo(workspace, change, contents.get(change))) blocked.push(change);
    return blocked;
  });
}

function contentOf(workspace: Workspace, { id, path }: FileChange, hash: string): Promise<Bytes> {
  return workspace.volume.store.blobs.get(hash).catch((error: unknown) => {
    if (workspace.revisions(id).some((revision) => revision.hash === hash)) throw error;
    throw new Error(`Nothing was undone, since the old revisions of ${path} have been pruned.`);
  });
}

/** Whether a file has a name that none of these changes gave it or took from it. */
function isRenamedSince(workspace: Workspace, id: string, changes: FileChange[]): boolean {
  const path = workspace.get(id)?.path;
  return !changes.some((change) => change.id === id && (change.path === path || change.movedFrom === path));
}

/** If the old name has been taken since, the file gets a suffix. */
function moveBack(workspace: Workspace, id: string, path: string): void {
  const isInPlace = workspace.get(id)?.path === path;
  if (!isInPlace) workspace.rename(id, workspace.freePath(path));
}

/** Undoes one change. Returns true if a later edit blocked all or part of that. */
async function undo(
  workspace: Workspace,
  { id, hash, before }: FileChange,
  content?: Bytes,
): Promise<boolean> {
  await workspace.checkpoint();
  const file = workspace.get(id);
  if (!file) return false;
  for (const proposal of workspace.proposals(id))
    if (proposal.base === hash && proposal.source !== 'undo' && proposal.source !== 'branch')
      workspace.volumeOf(id).table.proposals.delete(proposal.id);
  const { revision, deleted } = file;
  const changedSince = revision.hash !== hash && revision.hash !== before;
  if (before === null) {
    if (!changedSince && !deleted) workspace.delete(id);
    return changedSince && !deleted;
  }
  workspace.undelete(id);
  if (hash === null || !content) return false;
  const { path } = workspace.get(id) as WorkspaceFile;
  const canMerge =
    isEditable(revision) && isEditable({ size: content.length, binary: textOfFile(content) === undefined });
  if (changedSince && !canMerge) return true;
  return (await workspace.write(path, content, { author: 'user', source: 'undo', base: hash })).conflict;
}
