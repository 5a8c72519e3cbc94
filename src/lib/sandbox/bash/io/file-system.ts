import type { IFileSystem } from 'just-bash/browser';
import { isSameContent, isStored, type Content } from '../../contents';
import { WORKSPACE } from '../../resolve-path';
import type { FileTree } from '../../runtime';
import { internalsOf, loadStoredFile, putStoredFile, type Entry } from './stored-files';

/** Every file under a folder, by relative path and uncopied. A link to a file counts as that file. */
export async function readTree(fs: IFileSystem, folder: string): Promise<FileTree> {
  const { data } = internalsOf(fs);
  const prefix = folder.replace(/\/?$/, '/');
  const files: FileTree = new Map();
  for (const [path, entry] of [...data]) {
    if (!path.startsWith(prefix)) continue;
    const file = entry.type === 'symlink' ? data.get(await fs.realpath(path).catch(() => '')) : entry;
    const { content, lazy } = file ?? {};
    const found = content && content.length < content.buffer.byteLength ? content.slice() : (content ?? lazy);
    if (found) files.set(path.slice(prefix.length), found);
  }
  return files;
}

/** Makes appending cheap. The library copies the whole file each time, so this keeps spare capacity and appends into it. */
export function appendInPlace(fs: IFileSystem): void {
  const internals = internalsOf(fs);
  const append = fs.appendFile.bind(fs);
  /** The contents that own their spare capacity. Two files can share a content, and only the first to grow may use it. */
  const roomy = new WeakSet<Uint8Array>();
  fs.appendFile = async (path, added, options) => {
    if (internals.data.get(path)?.lazy) await loadStoredFile(fs, path);
    const entry = internals.data.get(path);
    const old = entry?.content;
    if (!(entry && old && added instanceof Uint8Array)) return append(path, added, options);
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

/** The library gives a file the usual mode whenever it is written, so an edited script could no longer be run. */
export function keepModes(fs: IFileSystem): void {
  const { data } = internalsOf(fs);
  const write = fs.writeFile.bind(fs);
  fs.writeFile = (path, content, options) => {
    const before = data.get(path);
    const writing = write(path, content, options);
    const after = data.get(path);
    if (before?.type === 'file' && after) after.mode = before.mode;
    return writing;
  };
}

/** What tells a file from any other until it is next written, even if it is moved. */
export function identify(fs: IFileSystem, path: string): object | undefined {
  const internals = internalsOf(fs);
  const entry = internals.data.get(internals.resolvePathWithSymlinks(path));
  return entry?.content ?? entry;
}

/** The path of the file that `identify` gave this for. */
export function findFile(fs: IFileSystem, identity: object | undefined): string | undefined {
  return [...internalsOf(fs).data].findLast(([, entry]) => (entry.content ?? entry) === identity)?.[0];
}

export function watchWorkspace(fs: IFileSystem, onChange: () => void): void {
  const internals = internalsOf(fs);
  for (const name of ['setEntry', 'deleteEntry'] as const) {
    const change = internals[name].bind(fs);
    internals[name] = (path: string, entry?: Entry) => {
      const result = change(path, entry as Entry);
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
  const add = (path: string, content: Content | undefined): void => {
    if (content && path.startsWith(`${WORKSPACE}/`)) files.set(path.slice(WORKSPACE.length + 1), content);
  };
  for (const [path, { content, lazy }] of internalsOf(fs).data) {
    if (!prefix || !path.startsWith(prefix)) add(path, content ?? lazy);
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
  const place = (path: string): string =>
    path.startsWith('/') ? path : `${folder.replace(/\/$/, '')}/${path}`;
  const now = new Date();
  for (const path of before.keys()) if (!after.has(path)) await fs.rm(place(path), { force: true });
  for (const [path, content] of after) {
    if (isSameContent(before.get(path), content)) continue;
    if (isStored(content)) putStoredFile(fs, place(path), content, now);
    else await fs.writeFile(place(path), content);
  }
}
