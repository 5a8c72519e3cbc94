import type { FileRecord, Revision, WorkspaceFile } from '$lib/domain/files';
import { byPath, foldersOf } from '$lib/domain/paths';

/** The files of a workspace document, arranged so that no question about one file has to look at the others. */
export class FileIndex {
  /** Includes deleted files. */
  readonly byId = new Map<string, WorkspaceFile>();
  readonly byPath = new Map<string, WorkspaceFile>();
  /** By the file's id, oldest first. */
  readonly revisions = new Map<string, Revision[]>();
  /** The revisions that are stored as patches, by the hash of their content. */
  readonly patched = new Map<string, Revision>();
  /** How many files lie in each folder, at any depth. A folder's path has no final slash. */
  readonly folders = new Map<string, number>();
  /** The ids of the files with a patch that is hidden, because its parent is missing. */
  readonly incomplete = new Set<string>();
  /** Some file shows a suffix, because another has its path. */
  hasClash = false;
  #sorted: WorkspaceFile[] = [];
  /** The files that have changed since `#sorted` was made. */
  readonly #stale = new Set<string>();

  /** The files that are not deleted, by path. */
  get sorted(): readonly WorkspaceFile[] {
    if (this.#stale.size === 0) return this.#sorted;
    const files = this.#sorted.filter(({ id }) => !this.#stale.has(id));
    for (const id of this.#stale) {
      const file = this.byId.get(id);
      if (file && !file.deleted) files.push(file);
    }
    this.#stale.clear();
    // Sorting a list that is nearly in order takes one pass.
    return (this.#sorted = files.sort(byPath));
  }

  /** Adds or replaces a file. Its path must be free, and it must have a revision. */
  set(record: FileRecord, revisions: Revision[]): void {
    const file = { ...record, revision: revisions.at(-1) as Revision };
    const old = this.byId.get(file.id);
    if (old && !old.deleted) {
      if (file.deleted || file.path !== old.path) this.byPath.delete(old.path);
      this.#count(old.path, -1);
    }
    if (!file.deleted) {
      this.byPath.set(file.path, file);
      this.#count(file.path, 1);
    }
    this.byId.set(file.id, file);
    this.revisions.set(file.id, revisions);
    for (const revision of revisions) if (revision.patch) this.patched.set(revision.hash, revision);
    this.#stale.add(file.id);
  }

  #count(path: string, change: number): void {
    for (const folder of foldersOf(path)) {
      const count = (this.folders.get(folder) ?? 0) + change;
      if (count > 0) this.folders.set(folder, count);
      else this.folders.delete(folder);
    }
  }
}
