import type { Revision, WorkspaceFile } from '$lib/domain/files';
import { isSavedToolOutput } from './tool-output';
import type { Workspace } from './workspace';

/** A time that every present revision is at or before, and every later one after. */
export async function checkpointTime(workspace: Workspace): Promise<number> {
  await workspace.checkpoint();
  return workspace.files.value.reduce((mark, { revision }) => Math.max(mark, revision.time), Date.now() - 1);
}

/** The files written since a mark. What only arrived from a linked folder or an import was not written here. */
export function filesWrittenSince(workspace: Workspace, mark: number): WorkspaceFile[] {
  const counts = ({ time, author }: Revision): boolean =>
    time > mark && author !== 'folder' && author !== 'import';
  return workspace.files.value.filter(
    (file) => !isSavedToolOutput(file) && workspace.revisions(file.id).some(counts),
  );
}
