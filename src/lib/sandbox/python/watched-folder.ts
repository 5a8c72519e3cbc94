import type { PyodideAPI } from 'pyodide';
import { sameBytes, type Bytes } from '$lib/base/bytes';
import { MAX_FILE_BYTES } from '$lib/domain/files';
import { isStored, type Content, type StoredFile } from '../contents';
import type { FileTree } from '../runtime';
import { release } from './memory-limits';
import { fillNode, loadOnOpen, writeTree, type Node } from './stored-nodes';

interface Stream {
  path?: string;
  node: Node;
  isWrite: boolean;
}

interface Internals {
  streams: (Stream | null)[];
  write(stream: Stream, ...rest: unknown[]): number;
  close(stream: Stream): void;
  rename(from: string, to: string): void;
  unlink(path: string): void;
  chmod(path: string | Node, mode: number, ...rest: unknown[]): void;
}

/** Python's working folder. It can be read while a script runs, and after Python has crashed. */
export class WatchedFolder {
  onChange: (() => void) | undefined;
  /** Called when a file here is made executable, or no longer so. */
  onModeChange: (() => void) | undefined;

  /** The contents of files that have not been written since they were last read. Most are the files' own buffers. */
  readonly #contents = new WeakMap<Node, Bytes>();
  /** The stored file that a content was read from. */
  readonly #origins = new WeakMap<Bytes, StoredFile>();
  readonly #internals: Internals;
  private readonly fs: PyodideAPI['FS'];

  constructor(
    pyodide: PyodideAPI,
    private readonly root: string,
    read: (file: StoredFile) => Bytes,
  ) {
    const fs = (this.fs = pyodide.FS);
    this.#internals = fs as unknown as Internals;
    const { write, close, rename, unlink, chmod } = this.#internals;
    Object.assign(fs, {
      write: (stream, ...rest) => {
        const { node } = stream;
        const given = this.#contents.get(node);
        // An array that `read` has returned must not change, so the file gets a copy to write to.
        if (given && given === node.contents) node.contents = given.slice();
        const length = write(stream, ...rest);
        this.#contents.delete(node);
        if (this.#writesHere(stream)) this.onChange?.();
        return length;
      },
      close: (stream) => {
        close(stream);
        if (this.#writesHere(stream)) this.onChange?.();
      },
      rename: (from, to) => (rename(from, to), this.onChange?.()),
      unlink: (path) => (unlink(path), this.onChange?.()),
      chmod: (path, mode, ...rest) => {
        // Emscripten passes a node for each file that it creates.
        const node = typeof path === 'string' ? this.#find(path) : undefined;
        const flips = node && fs.isFile(node.mode) && (node.mode ^ mode) & 0o100;
        chmod(path, mode, ...rest);
        if (flips && fs.getPath(node as never).startsWith(`${root}/`)) this.onModeChange?.();
      },
    } satisfies Partial<Internals>);
    loadOnOpen(pyodide, (node, file) => {
      const bytes = read(file);
      fillNode(node, bytes);
      this.#contents.set(node, bytes);
      this.#origins.set(bytes, file);
    });
  }

  /** The stored file at a path, if it has yet to be opened. */
  findUnopened(path: string): StoredFile | undefined {
    return this.#find(path)?.stored;
  }

  /** Whether a file here is open for writing, in which case Python may have buffered text for it. */
  get hasOpenFiles(): boolean {
    return this.#internals.streams.some((stream) => stream && this.#writesHere(stream));
  }

  /** Makes the folder hold these files and nothing else, which counts as no change. */
  reset(files: FileTree): void {
    const { onChange } = this;
    this.onChange = undefined;
    writeTree(this.fs, this.root, files);
    for (const [path, content] of files)
      if (!isStored(content)) this.#contents.set(this.#find(`${this.root}/${path}`) as Node, content);
    this.onChange = onChange;
  }

  /**
   * Regular files only: links and empty folders have no place in a workspace. A file that has not changed gives the same
   * content each time. `compare` also finds the changes that no write made, such as those through `mmap`.
   */
  read({ compare = false } = {}): FileTree {
    const files: FileTree = new Map();
    const walk = ({ contents }: Node, prefix: string): void => {
      for (const [name, node] of Object.entries(contents as Record<string, Node>)) {
        if (this.fs.isDir(node.mode)) walk(node, `${prefix}${name}/`);
        else if (this.fs.isFile(node.mode)) files.set(prefix + name, this.#contentOf(node, compare));
      }
    };
    // The script may have removed the folder itself.
    const top = this.#find(this.root);
    if (top && this.fs.isDir(top.mode)) walk(top, '');
    return files;
  }

  #contentOf(node: Node, compare: boolean): Content {
    if (node.stored) return node.stored;
    const stored = (node.contents as Bytes | null) ?? new Uint8Array();
    const live = new Uint8Array(stored.buffer, stored.byteOffset, node.usedBytes);
    // A file that is too large to be saved is not worth the memory of a copy.
    if (live.length > MAX_FILE_BYTES) return live;
    const known = this.#contents.get(node);
    if (known?.length === live.length && (!compare || sameBytes(known, live)))
      return this.#origins.get(known) ?? known;
    // Posting an array copies its whole buffer, so the file is moved to a buffer without spare capacity.
    const bytes = live.length < live.buffer.byteLength ? live.slice() : live;
    if (bytes !== live) release(stored);
    node.contents = bytes;
    this.#contents.set(node, bytes);
    return bytes;
  }

  #find(path: string): Node | undefined {
    return (this.fs.analyzePath(path).object as unknown as Node | null) ?? undefined;
  }

  #writesHere({ isWrite, path }: Stream): boolean {
    return isWrite && path?.startsWith(`${this.root}/`) === true;
  }
}
