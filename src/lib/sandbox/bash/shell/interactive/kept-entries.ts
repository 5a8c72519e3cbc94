/** Carries what the workspace cannot hold from one command's file system to the next one's. */
import type { IFileSystem } from 'just-bash/browser';
import type { Bytes } from '$lib/base/bytes';
import { KEPT_BYTES, type KeptEntry } from '../../../saved-shell';
import { WORKSPACE } from '../../io/file-system';

interface Entry {
  type: KeptEntry['type'];
  mode: number;
  target: string;
}

/** The library's private list of all that is in its file system, by path. */
const entriesOf = (fs: IFileSystem): Map<string, Entry> =>
  (fs as unknown as { data: Map<string, Entry> }).data;

const isInWorkspace = (path: string): boolean => path.startsWith(`${WORKSPACE}/`);

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';

export class KeptEntries {
  /** The mode of all that every command starts with. */
  readonly #given = new Map<string, number>();

  constructor(private readonly fs: IFileSystem) {
    for (const [path, { mode }] of entriesOf(fs)) this.#given.set(path, mode);
  }

  /** Where the workspace has gained a file in an entry's place, the file wins. */
  async restore(entries: Map<string, KeptEntry> = new Map()): Promise<void> {
    const { fs } = this;
    for (const [path, entry] of entries) {
      const present = entriesOf(fs).get(path);
      if (entry.type === 'file' && present?.type === 'file') await fs.chmod(path, entry.mode);
      if (present || !this.hasRoomFor(path)) continue;
      if (entry.type === 'directory') await fs.mkdir(path, { recursive: true });
      else if (entry.type === 'symlink') await fs.symlink(entry.target, path);
      else if (entry.content) await fs.writeFile(path, entry.content).then(() => fs.chmod(path, entry.mode));
    }
  }

  /** Whether nothing but folders lies above this path. */
  hasRoomFor(path: string): boolean {
    const parent = parentOf(path);
    const entry = entriesOf(this.fs).get(parent);
    return entry ? entry.type === 'directory' : parent !== path && this.hasRoomFor(parent);
  }

  /** `dropped` names the files for which there was no room. */
  async save(): Promise<{ entries: Map<string, KeptEntry>; dropped: string[] }> {
    const all = [...entriesOf(this.fs)];
    const parents = new Set(all.map(([path]) => parentOf(path)));
    const entries = new Map<string, KeptEntry>();
    const dropped: string[] = [];
    let room = KEPT_BYTES;
    for (const [path, { type, mode, target }] of all) {
      if (!isInWorkspace(path) && this.#given.has(path)) continue;
      if (type === 'symlink') {
        // A link to a file is saved as a copy, and must not come back once that is deleted.
        const isSaved = isInWorkspace(path) && (await this.fs.stat(path).catch(() => undefined))?.isFile;
        if (!isSaved) entries.set(path, { type, target });
      } else if (type === 'directory') {
        if (!parents.has(path)) entries.set(path, { type });
      } else if (isInWorkspace(path)) {
        if (mode !== (this.#given.get(path) ?? 0o644)) entries.set(path, { type, mode });
      } else {
        const content = (await this.fs.readFileBuffer(path)) as Bytes;
        if (content.length > room) dropped.push(path);
        else {
          room -= content.length;
          entries.set(path, { type, mode, content });
        }
      }
    }
    return { entries, dropped };
  }
}
