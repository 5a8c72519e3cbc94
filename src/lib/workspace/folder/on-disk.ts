import type { Workspace } from '../files/workspace';
import { linkedMirror } from './mirrors';

/** Brings in what has changed in a linked folder. */
export async function refreshFile(workspace: Workspace, id: string): Promise<void> {
  await workspace.checkpoint();
  await (await linkedMirror(workspace.volumeOf(id)))?.sync();
}

/** The file's full path on disk. Undefined unless it is in a linked folder whose location the user has entered. */
export async function pathOnDisk(workspace: Workspace, id: string): Promise<string | undefined> {
  const volume = workspace.volumeOf(id);
  const mirror = await linkedMirror(volume);
  const folder = mirror?.state.value?.editor?.location;
  const { path } = volume.file(id);
  if (!folder || !mirror.holds(path)) return undefined;
  const separator = folder.includes('\\') ? '\\' : '/';
  return [folder.replace(/[\\/]+$/, ''), ...path.split('/')].join(separator);
}
