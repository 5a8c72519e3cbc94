import type { PyodideAPI } from 'pyodide';
import type { Bytes } from '$lib/base/bytes';
import { isStored, type StoredFile } from '../contents';
import type { FileTree } from '../runtime';

/** The fields of an Emscripten file or folder that Pyodide's types leave out. */
export interface Node {
  mode: number;
  usedBytes: number;
  contents: Bytes | Record<string, Node> | null;
  node_ops: { mknod(parent: Node, name: string, mode: number, device: number): Node };
  /** Easel's own field. Until such a file is opened, it has a size and no contents. */
  stored?: StoredFile;
}

interface Internals {
  ErrnoError: new (code: number) => Error;
  open(...details: unknown[]): { node: Node };
  close(stream: unknown): void;
  doTruncate(stream: unknown, node: Node, length: number): void;
}

type FileSystem = PyodideAPI['FS'];

const FOLDER = 0o40777;
const FILE = 0o100666;
const EXECUTABLE = 0o100777;

export function fillNode(node: Node, bytes: Bytes): void {
  Object.assign(node, { contents: bytes.slice(), usedBytes: bytes.length, stored: undefined });
}

/** Has `load` fill a stored file just before its contents are first needed. If that fails, Python gets an OSError. */
export function loadOnOpen(
  { FS, ERRNO_CODES }: PyodideAPI,
  load: (node: Node, file: StoredFile) => void,
): void {
  const fs = FS as unknown as Internals;
  const { open, doTruncate } = fs;
  function fill(node: Node, undo?: () => void): void {
    if (!node.stored) return;
    try {
      load(node, node.stored);
    } catch {
      undo?.();
      throw new fs.ErrnoError(ERRNO_CODES.EIO as number);
    }
  }
  Object.assign(fs, {
    open(...details) {
      const stream = open(...details);
      fill(stream.node, () => fs.close(stream));
      return stream;
    },
    doTruncate(stream, node, length): void {
      // A file that is overwritten is never read.
      if (length > 0) fill(node);
      doTruncate(stream, node, length);
      node.stored = undefined;
    },
  } satisfies Partial<Internals>);
}

/**
 * Fills the stored files that a run moved out of `root`, as to `/tmp`. They outlast the run, and in a later one their
 * paths stand for other contents. One that cannot be read is removed.
 */
export async function loadMovedOut(
  fs: FileSystem,
  root: string,
  read: (file: StoredFile) => Promise<Bytes>,
): Promise<void> {
  const nodes = new Map([['', fs.lookupPath('/', {}).node as unknown as Node]]);
  // The loop also visits the nodes that it adds.
  for (const [path, node] of nodes) {
    if (node.stored) {
      const bytes = await read(node.stored).catch(() => undefined);
      if (bytes) fillNode(node, bytes);
      else fs.unlink(path);
    } else if (path !== root && fs.isDir(node.mode)) {
      for (const [name, child] of Object.entries(node.contents as Record<string, Node>))
        nodes.set(`${path}/${name}`, child);
    }
  }
}

/** Makes `root` hold these files and nothing else. It reuses the files that the last run never opened. */
export function writeTree(fs: FileSystem, root: string, files: FileTree): void {
  fs.chdir('/');
  fs.mkdirTree(root);
  const top = fs.lookupPath(root, { follow: true }).node as unknown as Node;
  const folders = new Map([['', top]]);
  const reused = new Map<string, Node>();

  function clear(folder: Node, prefix: string): void {
    // The script may have made it unreadable.
    folder.mode = FOLDER;
    for (const [name, node] of Object.entries(folder.contents as Record<string, Node>)) {
      const path = prefix + name;
      if (node.stored && isStored(files.get(path))) reused.set(path, node);
      else if (!fs.isDir(node.mode)) fs.unlink(`${root}/${path}`);
      else {
        const kept = reused.size;
        clear(node, `${path}/`);
        if (reused.size > kept) folders.set(path, node);
        else fs.rmdir(`${root}/${path}`);
      }
    }
  }

  function create(path: string, mode: number): Node {
    const slash = path.lastIndexOf('/');
    const above = path.slice(0, Math.max(slash, 0));
    const parent = folders.get(above) ?? create(above, FOLDER);
    folders.set(above, parent);
    return parent.node_ops.mknod(parent, path.slice(slash + 1), mode, 0);
  }

  clear(top, '');
  for (const [path, content] of files) {
    const node = reused.get(path) ?? create(path, FILE);
    if (isStored(content)) {
      node.stored = content;
      node.usedBytes = content.size;
      node.mode = content.executable ? EXECUTABLE : FILE;
    } else fs.writeFile(`${root}/${path}`, content);
  }
}
