import type { Workspace } from '../files/workspace';
import { linkedMirror } from './mirrors';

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
