import type { ContentReader } from '../content-reader';
import { isStored, type StoredFile } from '../contents';
import type { FileTree } from '../runtime';

/** Fetches the files that a process had to stop for, in such a way that it is started only a few times. */
export class MissedFiles {
  readonly #fetched: StoredFile[] = [];

  constructor(
    private readonly reader: ContentReader,
    private readonly files: FileTree,
  ) {}

  async fetch(file: StoredFile): Promise<void> {
    const { reader } = this;
    await reader.loadPack('whole');
    if (!reader.mustFetch(file)) return;
    for (const each of [file, ...this.#following(file)]) {
      await reader.fetch(each);
      this.#fetched.push(each);
    }
  }

  /** More of what no pack holds, such as a repository's pictures. It is at most as much as has been fetched so far. */
  #following(file: StoredFile): StoredFile[] {
    const missing = [...this.files.values()].filter(isStored).filter((each) => this.reader.mustFetch(each));
    const next = missing.findIndex(({ path }) => path === file.path) + 1;
    let room = this.#fetched.reduce((sum, { size }) => sum + size, 0);
    return missing.slice(next, next + this.#fetched.length).filter(({ size }) => (room -= size) >= 0);
  }
}
