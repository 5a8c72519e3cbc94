import type { Revision, WorkspaceFile } from '$lib/domain/files';
import type { Artifact, Task } from '$lib/features/tasks/model';
import { linkedMirror } from '../folder/mirrors';
import { isSpill } from './spill';
import type { Workspace } from './workspace';

/** A time that every present revision is at or before, and every later one after. */
export async function markTime(workspace: Workspace): Promise<number> {
  await workspace.checkpoint();
  return workspace.files.value.reduce((mark, { revision }) => Math.max(mark, revision.time), Date.now() - 1);
}

/** The files written since a mark. What only arrived from a linked folder or an import was not written here. */
export function writtenSince(workspace: Workspace, mark: number): WorkspaceFile[] {
  const counts = ({ time, author }: Revision): boolean =>
    time > mark && author !== 'folder' && author !== 'import';
  return workspace.files.value.filter((file) => !isSpill(file) && workspace.revisions(file.id).some(counts));
}

/** An open task's artifacts are read from the revisions, so no writer has to report them. Its ending fixes the list. */
export function artifactsOf(workspace: Workspace, { since = Infinity, ending }: Task): Artifact[] {
  return ending?.artifacts ?? writtenSince(workspace, since).map(({ id, path }) => ({ id, path }));
}

/** Brings in what has changed in a linked folder. */
export async function refreshFile(workspace: Workspace, id: string): Promise<void> {
  await workspace.checkpoint();
  await (await linkedMirror(workspace.volumeOf(id)))?.sync();
}

/** Undefined unless the file is in a linked folder whose place the user has given. */
export async function pathOnDisk(workspace: Workspace, id: string): Promise<string | undefined> {
  const volume = workspace.volumeOf(id);
  const mirror = await linkedMirror(volume);
  const folder = mirror?.state.value?.editor?.location;
  const { path } = volume.file(id);
  if (!folder || !mirror.holds(path)) return undefined;
  const separator = folder.includes('\\') ? '\\' : '/';
  return [folder.replace(/[\\/]+$/, ''), ...path.split('/')].join(separator);
}
