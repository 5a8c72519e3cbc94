import type { FsStat, IFileSystem } from 'just-bash/browser';
import type { Bytes } from '$lib/base/bytes';
import type { ContentReader } from '../../content-reader';
import type { StoredFile } from '../../contents';

/** An entry of the library's file system. The library takes one with `lazy` for a file that has yet to be read. */
export interface Entry {
  type: 'file' | 'directory' | 'symlink';
  mode: number;
  mtime: Date;
  content?: Bytes;
  lazy?: StoredFile;
}

/** The private parts of the library's file system. It never changes a content in place. */
export interface Internals {
  data: Map<string, Entry>;
  setEntry(path: string, entry: Entry): unknown;
  deleteEntry(path: string): unknown;
  ensureParentDirs(path: string): void;
  assertCanAllocate(path: string, size: number): void;
  identityFor(entry: Entry): string;
  materializeLazy(path: string, entry: Entry & { lazy: StoredFile }): Promise<Entry>;
  resolvePathWithSymlinks(path: string): string;
  resolveIntermediateSymlinks(path: string): string;
}

export function internalsOf(fs: IFileSystem): Internals {
  return fs as unknown as Internals;
}

/** Whether this is a repository's binary file that would have to be downloaded. A search through folders leaves those out. */
export function isAbsentBinary(fs: IFileSystem, path: string): boolean {
  return internalsOf(fs).data.get(path)?.lazy?.absence === 'binary';
}

export function putStoredFile(fs: IFileSystem, path: string, file: StoredFile, mtime = new Date()): void {
  const internals = internalsOf(fs);
  internals.ensureParentDirs(path);
  internals.setEntry(path, { type: 'file', lazy: file, mode: file.executable ? 0o755 : 0o644, mtime });
}

/** Gives a stored file its content, so that it can be changed with no wait in which another job could change it too. */
export async function loadStoredFile(fs: IFileSystem, path: string): Promise<void> {
  const internals = internalsOf(fs);
  for (let entry = internals.data.get(path); entry?.lazy; entry = internals.data.get(path)) {
    const loaded = await internals.materializeLazy(path, { ...entry, lazy: entry.lazy });
    if (internals.data.get(path) === entry) internals.setEntry(path, loaded);
  }
}

/**
 * Lets the file system hold stored files. Only a read of one asks for its content, and its entry stays as it is, so
 * reading is never taken for a change.
 */
export function readOnDemand(fs: IFileSystem, reader: ContentReader): void {
  const internals = internalsOf(fs);
  internals.materializeLazy = async (_path, { lazy, ...entry }) => ({
    ...entry,
    content: await reader.read(lazy),
  });
  // The library would read the file to learn its size.
  const resolvers = { stat: 'resolvePathWithSymlinks', lstat: 'resolveIntermediateSymlinks' } as const;
  for (const name of ['stat', 'lstat'] as const) {
    const stat = fs[name].bind(fs);
    fs[name] = async (path): Promise<FsStat> => {
      const entry = internals.data.get(internals[resolvers[name]](path));
      if (!entry?.lazy) return stat(path);
      const { mode, mtime, lazy } = entry;
      const identity = internals.identityFor(entry);
      return {
        isFile: true,
        isDirectory: false,
        isSymbolicLink: false,
        mode,
        mtime,
        size: lazy.size,
        identity,
      };
    };
  }
}
