import type { IFileSystem } from 'just-bash/browser';
import { sameBytes, type Bytes } from '$lib/base/bytes';
import type { FileTree } from '../../runtime';

/** Where a script finds the workspace. */
export const WORKSPACE = '/workspace';

/** Every file under a folder, by relative path and uncopied. A link to a file counts as that file. */
export async function readTree(fs: IFileSystem, folder: string): Promise<FileTree> {
  const prefix = folder.replace(/\/?$/, '/');
  const files: FileTree = new Map();
  for (const path of fs.getAllPaths()) {
    if (!path.startsWith(prefix) || !(await fs.exists(path)) || !(await fs.stat(path)).isFile) continue;
    const content = (await fs.readFileBuffer(path)) as Bytes;
    files.set(
      path.slice(prefix.length),
      content.length < content.buffer.byteLength ? content.slice() : content,
    );
  }
  return files;
}

/** The private parts of the library's file system. It never changes a content in place. */
interface Internals {
  data: Map<string, { content?: unknown }>;
  setEntry(path: string, entry: unknown): unknown;
  deleteEntry(path: string): unknown;
  assertCanAllocate(path: string, size: number): void;
}

/** Makes appending cheap. The library copies the whole file each time, so this keeps spare capacity and appends into it. */
export function appendInPlace(fs: IFileSystem): void {
  const internals = fs as unknown as Internals;
  const append = fs.appendFile.bind(fs);
  /** The contents that own their spare capacity. Two files can share a content, and only the first to grow may use it. */
  const roomy = new WeakSet<Uint8Array>();
  fs.appendFile = async (path, added, options) => {
    const entry = internals.data.get(path);
    const old = entry?.content;
    if (!(old instanceof Uint8Array && added instanceof Uint8Array)) return append(path, added, options);
    const length = old.length + added.length;
    internals.assertCanAllocate(path, length);
    const fits = roomy.delete(old) && length <= old.buffer.byteLength;
    const content = new Uint8Array(fits ? old.buffer : new ArrayBuffer(Math.ceil(length * 1.125)), 0, length);
    if (!fits) content.set(old);
    content.set(added, old.length);
    roomy.add(content);
    internals.setEntry(path, { ...entry, content, mtime: new Date() });
  };
}

/** The path of a file that holds this very array, as one that has been moved does. */
export function findContent(fs: IFileSystem, content: Uint8Array): string | undefined {
  return [...(fs as unknown as Internals).data].findLast(([, entry]) => entry.content === content)?.[0];
}

export function watchWorkspace(fs: IFileSystem, onChange: () => void): void {
  const internals = fs as unknown as Internals;
  for (const name of ['setEntry', 'deleteEntry'] as const) {
    const change = internals[name].bind(fs);
    internals[name] = (path: string, entry?: unknown) => {
      const result = change(path, entry);
      if (path.startsWith(`${WORKSPACE}/`)) onChange();
      return result;
    };
  }
}

/**
 * The workspace's regular files at this moment, not copied. `inner` replaces the contents of a folder that Python is
 * working on.
 */
export function peekWorkspace(fs: IFileSystem, inner?: { folder: string; files: FileTree }): FileTree {
  const prefix = inner?.folder.replace(/\/?$/, '/');
  const files: FileTree = new Map();
  const add = (path: string, content: unknown): void => {
    if (path.startsWith(`${WORKSPACE}/`) && content instanceof Uint8Array)
      files.set(path.slice(WORKSPACE.length + 1), content as Bytes);
  };
  for (const [path, { content }] of (fs as unknown as Internals).data) {
    if (!prefix || !path.startsWith(prefix)) add(path, content);
  }
  for (const [path, content] of inner?.files ?? []) add(prefix + path, content);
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
