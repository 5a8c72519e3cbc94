/* The process's files, in memory. Every path that is given here is absolute and normal. */
import type { Bytes } from '$lib/base/bytes';
import { isStored, sizeOf, type Content, type StoredFile } from '../../contents';
import { ENTRY_BYTES, MemoryBudget } from '../../memory';
import type { FileTree } from '../../runtime';

interface Times {
  birthtimeMs: number;
  mtimeMs: number;
}

export interface File extends Times {
  /** What it holds is never changed in place, though the buffer behind it may have room to append. */
  content: Content;
  children?: undefined;
}

export interface Folder extends Times {
  children: Map<string, Entry>;
  content?: undefined;
}

export type Entry = File | Folder;

export const SYSTEM_ERRORS = {
  ENOENT: [-2, 'no such file or directory'],
  EBADF: [-9, 'bad file descriptor'],
  EEXIST: [-17, 'file already exists'],
  ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'],
  EINVAL: [-22, 'invalid argument'],
  ENOSPC: [-28, 'no space left on device'],
  ENOTEMPTY: [-39, 'directory not empty'],
} as const;

/** A failure that does not yet name its call and path. */
export class SystemFailure {
  constructor(readonly code: keyof typeof SYSTEM_ERRORS) {}
}

export function fail(code: SystemFailure['code']): never {
  throw new SystemFailure(code);
}

const timesNow = (): Times => ({ birthtimeMs: Date.now(), mtimeMs: Date.now() });
const newFolder = (): Folder => ({ ...timesNow(), children: new Map() });

class Volume {
  cwd = '/';
  onChange = (): void => {};
  readStored = (_file: StoredFile): Bytes => fail('ENOENT');
  readonly memory = new MemoryBudget();
  readonly #root = newFolder();
  /** Open files take room even after they are deleted. */
  readonly open = new Map<number, { entry: Entry }>();
  /** The buffers that were made here with room to spare, and so are nobody else's. */
  readonly #roomy = new WeakSet<ArrayBuffer>();

  load(files: FileTree, folders: string[]): void {
    for (const path of folders) this.makeFolders(path);
    for (const [path, content] of files) {
      this.makeFolders(path.slice(0, path.lastIndexOf('/')));
      this.put(path, { ...timesNow(), content });
    }
    this.memory.track('files', () => {
      const entries = [...this.walk(), ...this.open.values()].map(({ entry }) => entry);
      return [...new Set(entries)].reduce(
        (sum, { content }) => sum + ENTRY_BYTES + (content && !isStored(content) ? content.length : 0),
        0,
      );
    });
  }

  find(path: string): Entry | undefined {
    let entry: Entry | undefined = this.#root;
    for (const name of path.split('/')) if (name) entry = entry?.children?.get(name);
    return entry;
  }

  get(path: string): Entry {
    return this.find(path) ?? (this.#parentOf(path), fail('ENOENT'));
  }

  /** Adds, replaces or, given nothing, removes an entry. */
  put(path: string, entry?: Entry): void {
    const parent = this.#parentOf(path);
    const name = path.slice(path.lastIndexOf('/') + 1) || fail('EINVAL');
    if (entry) parent.children.set(name, entry);
    else parent.children.delete(name);
    parent.mtimeMs = Date.now();
    this.onChange();
  }

  create(path: string, kind: 'file' | 'folder'): Entry {
    if (this.find(path)) fail('EEXIST');
    this.#claim(ENTRY_BYTES);
    const entry = kind === 'file' ? { ...timesNow(), content: new Uint8Array() } : newFolder();
    this.put(path, entry);
    return entry;
  }

  /** Gives the first folder that had to be made. */
  makeFolders(path: string): string | undefined {
    const existing = this.find(path);
    if (existing) return existing.children ? undefined : fail('EEXIST');
    const parent = path.slice(0, path.lastIndexOf('/'));
    const first = this.find(parent) ? path : this.makeFolders(parent);
    this.create(path, 'folder');
    return first;
  }

  /** The bytes are not a copy. */
  read({ content }: File): Bytes {
    return isStored(content) ? this.readStored(content) : content;
  }

  write(file: File, bytes: Uint8Array, position: number): void {
    const old = this.read(file);
    const length = Math.max(old.length, position + bytes.length);
    this.#claim(length - old.length);
    const appends = position >= old.length && old.length > 0;
    const fits = appends && this.#roomy.has(old.buffer) && length <= old.buffer.byteLength;
    const buffer = fits ? old.buffer : new ArrayBuffer(appends ? Math.ceil(length * 1.125) : length);
    const content = new Uint8Array(buffer, 0, length);
    if (!fits) content.set(old);
    content.set(bytes, position);
    this.#roomy.add(buffer);
    this.#replace(file, content);
  }

  resize(file: File, length: number): void {
    this.#claim(length - sizeOf(file.content));
    const content = new Uint8Array(length);
    if (length > 0) content.set(this.read(file).subarray(0, length));
    this.#replace(file, content);
  }

  /** Everything under a folder, with each folder before what it holds. */
  *walk(path = '', folder: Entry = this.#root): Generator<{ path: string; entry: Entry }> {
    for (const [name, entry] of folder.children ?? []) {
      yield { path: `${path}/${name}`, entry };
      if (entry.children) yield* this.walk(`${path}/${name}`, entry);
    }
  }

  /** A file that has not changed gives the same content each time. */
  snapshot(): { files: FileTree; folders: string[] } {
    const files: FileTree = new Map();
    const folders: string[] = [];
    for (const { path, entry } of this.walk()) {
      if (entry.children) folders.push(path);
      else {
        const { content } = entry;
        const hasRoom =
          !isStored(content) && this.#roomy.has(content.buffer) && content.length < content.buffer.byteLength;
        files.set(path, hasRoom ? (entry.content = content.slice()) : content);
      }
    }
    return { files, folders };
  }

  #parentOf(path: string): Folder {
    const parent = this.get(path.slice(0, path.lastIndexOf('/')));
    return parent.children ? parent : fail('ENOTDIR');
  }

  #claim(bytes: number): void {
    if (!this.memory.claim('files', bytes)) fail('ENOSPC');
  }

  #replace(file: File, content: Bytes): void {
    file.content = content;
    file.mtimeMs = Date.now();
    this.onChange();
  }
}

export const volume = new Volume();
