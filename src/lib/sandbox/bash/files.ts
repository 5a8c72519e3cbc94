import type { IFileSystem } from 'just-bash/browser';
import { sameBytes } from '$lib/domain/bytes';
import type { FileTree } from '../runtime';

/** Where a script finds the workspace. */
export const WORKSPACE = '/workspace';

/** Every file under a folder, by relative path. A link to a file counts as a copy of it. */
export async function readTree(fs: IFileSystem, folder: string): Promise<FileTree> {
  const prefix = folder.replace(/\/?$/, '/');
  const files: FileTree = new Map();
  for (const path of fs.getAllPaths()) {
    if (!path.startsWith(prefix) || !(await fs.exists(path)) || !(await fs.stat(path)).isFile) continue;
    files.set(path.slice(prefix.length), new Uint8Array(await fs.readFileBuffer(path)));
  }
  return files;
}

/** Applies the changes from `before` to `after` to a folder. */
export async function writeTree(
  fs: IFileSystem,
  folder: string,
  after: FileTree,
  before: FileTree = new Map(),
): Promise<void> {
  for (const path of before.keys()) if (!after.has(path)) await fs.rm(fs.resolvePath(folder, path));
  for (const [path, bytes] of after) {
    if (!sameBytes(before.get(path), bytes)) await fs.writeFile(fs.resolvePath(folder, path), bytes);
  }
}
