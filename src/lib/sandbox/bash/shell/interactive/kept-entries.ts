/** Carries what the workspace cannot hold from one command's file system to the next one's. */
import type { IFileSystem } from 'just-bash/browser';
import { WORKSPACE } from '../../../resolve-path';
import { KEPT_BYTES, sizeOf, type KeptEntry } from '../../../saved-shell';
import { internalsOf, type Entry } from '../../io/stored-files';

const entriesOf = (fs: IFileSystem): Map<string, Entry> => internalsOf(fs).data;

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

  /** `dropped` names what there was no room for, or could not be read. */
  async save(): Promise<{ entries: Map<string, KeptEntry>; dropped: string[] }> {
    const all = [...entriesOf(this.fs)];
    const parents = new Set(all.map(([path]) => parentOf(path)));
    const entries = new Map<string, KeptEntry>();
    const dropped: string[] = [];
    let room = KEPT_BYTES.entries;
    for (const [path, present] of all) {
      if (parents.has(path) || (!isInWorkspace(path) && this.#given.has(path))) continue;
      const entry = await this.#keep(path, present, room).catch(() => void dropped.push(path));
      if (!entry) continue;
      const size = sizeOf([path, entry], room);
      if (size > room) dropped.push(path);
      else {
        room -= size;
        entries.set(path, entry);
      }
    }
    return { entries, dropped };
  }

  /** Undefined if the workspace holds all of it. */
  async #keep(path: string, { type, mode }: Entry, room: number): Promise<KeptEntry | undefined> {
    const { fs } = this;
    if (type === 'directory') return { type };
    if (type === 'symlink') {
      // A link to a file is saved as a copy, and must not come back once that is deleted.
      const isSaved = isInWorkspace(path) && (await fs.stat(path).catch(() => undefined))?.isFile;
      return isSaved ? undefined : { type, target: await fs.readlink(path) };
    }
    if (isInWorkspace(path)) return mode === (this.#given.get(path) ?? 0o644) ? undefined : { type, mode };
    // A copy of a repository's file may have yet to be downloaded.
    if ((await fs.stat(path)).size > room) throw new Error('There is no room.');
    // Posting an array copies its whole buffer, and one that was appended to has spare capacity.
    return { type, mode, content: (await fs.readFileBuffer(path)).slice() };
  }
}
