import { throttle } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import type { Handle } from '$lib/base/pool';
import { Computed, type Unsubscribe } from '$lib/base/signal';
import { encodeText } from '$lib/base/text';
import {
  checkFileCount,
  type FileChange,
  type FileRecord,
  type Revision,
  type WorkspaceFile,
} from '$lib/domain/files';
import {
  byPath,
  extensionOf,
  foldersOf,
  freePathAmong,
  normalisePath,
  PROJECT_FOLDER,
} from '$lib/domain/paths';
import type { Proposal } from '$lib/domain/proposals';
import type { Canvas } from '../revisions/canvas';
import type { Volume } from '../revisions/volume';
import { absenceAt, checkNothingAbsent } from './absent-paths';
import type { WriteOptions, WriteResult } from './write';

interface Mount {
  volume: Volume;
  prefix: string;
  unwatch: Unsubscribe;
}

/** It is kept, because each `import()` searches the page for its script. */
let writing: typeof import('./write') | undefined;

const BULK_SIGNAL_INTERVAL_MS = 500;

/** The files that a conversation sees: its own, and its project's under `project/`. */
export class Workspace {
  /** The files that are not deleted, sorted by path. It also signals when a revision or a proposal comes or goes. */
  readonly files = new Computed(() => this.#list());
  readonly #own: Mount;
  #project: Mount | undefined;

  constructor(readonly volume: Volume) {
    this.#own = this.#mount(volume, '');
  }

  mountProject(volume: Volume | undefined): void {
    this.#project?.unwatch();
    this.#project = volume && this.#mount(volume, PROJECT_FOLDER);
    this.files.invalidate();
  }

  close(): void {
    for (const { unwatch } of this.#mounts) unwatch();
  }

  /** Finds deleted files too. */
  get(id: string): WorkspaceFile | undefined {
    const mount = this.#mounts.find(({ volume }) => volume.table.index.value.byId.has(id));
    return mount && withPrefix(mount.volume.file(id), mount.prefix);
  }

  /** Throws for a path that leaves the workspace. */
  find(path: string): WorkspaceFile | undefined {
    const { volume, prefix, inner } = this.#route(path);
    const file = volume.table.index.value.byPath.get(inner);
    return file && withPrefix(file, prefix);
  }

  /** The path, or one like it if a file or a folder is in its way. */
  freePath(path: string): string {
    return this.#freePath(normalisePath(path));
  }

  /** Oldest first. */
  revisions(id: string): Revision[] {
    return this.volumeOf(id).table.index.value.revisions.get(id) ?? [];
  }

  /** The versions of a file that await the user's choice, oldest first. */
  proposals(id: string): Proposal[] {
    return this.volumeOf(id).table.proposals.value.filter(({ file }) => file === id);
  }

  /** The present content, with typing that is in no revision yet. */
  read(id: string): Promise<Bytes> {
    const volume = this.volumeOf(id);
    return volume.withCanvas(id, (canvas) =>
      canvas ? encodeText(canvas.content) : volume.store.blobs.get(volume.file(id).revision.hash),
    );
  }

  /** As `read`, for a file that is not binary. */
  readText(id: string): Promise<string> {
    const volume = this.volumeOf(id);
    return volume.withCanvas(
      id,
      (canvas) => canvas?.content ?? volume.store.blobs.text(volume.file(id).revision.hash),
    );
  }

  /** Opens an editable file's live text. It waits for writes under way, so that it starts from their result. */
  openCanvas(id: string): Promise<Handle<Canvas>> {
    const volume = this.volumeOf(id);
    return volume.queue.run(() => volume.openCanvas(id));
  }

  /** Saves pending typing as revisions. Call it before relying on `revision.hash` as a file's present content. */
  async checkpoint(): Promise<void> {
    await Promise.all(this.#mounts.map(({ volume }) => volume.checkpoint()));
  }

  /** Creates the file or adds a revision to it. */
  async write(path: string, content: string | Bytes, options: WriteOptions): Promise<WriteResult> {
    const { volume, prefix, inner } = this.#route(path);
    const result = await volume.queue.run(async () => {
      if (volume.deleted.value)
        throw new Error(`${path} was not saved, since its workspace has been deleted. Reload to go on.`);
      if (!this.find(path)) {
        checkFileCount(volume.table.index.value.byPath.size + 1);
        this.#checkRoomFor(prefix + inner);
        if (options.author !== 'import') checkNothingAbsent(volume.table, inner, prefix);
      }
      const { writeFile } = (writing ??= await import('./write'));
      return writeFile(volume, inner, content, options);
    });
    return { ...result, change: withPrefix(result.change, prefix) };
  }

  rename(id: string, path: string): void {
    const { volume, prefix, inner } = this.#route(path);
    if (volume !== this.volumeOf(id))
      throw new Error('Renaming cannot move a file into or out of the project.');
    if (this.find(path)?.id === id) return;
    this.#checkRoomFor(prefix + inner, this.get(id));
    checkNothingAbsent(volume.table, inner, prefix);
    const sameExtension = extensionOf(inner) === extensionOf(volume.file(id).path);
    this.#update(id, sameExtension ? { path: inner } : { path: inner, language: undefined });
  }

  setLanguage(id: string, language: string): void {
    this.#update(id, { language });
  }

  /** The file keeps its revisions, and `undelete` brings it back. */
  delete(id: string): FileChange {
    this.#update(id, { deleted: true, deletedAt: Date.now() });
    const { path, revision } = this.get(id) as WorkspaceFile;
    return { id, path, hash: null, before: revision.hash, revision: revision.number };
  }

  /** Brings a deleted file back. If its name has been taken since, it gets a suffix. */
  undelete(id: string): void {
    const volume = this.volumeOf(id);
    const { path, deleted } = volume.file(id);
    if (!deleted) return;
    const prefix = volume === this.volume ? '' : PROJECT_FOLDER;
    const free = this.#freePath(path, prefix);
    this.#update(id, { deleted: undefined, deletedAt: undefined, path: free });
  }

  /** As `Volume.inBulk`, for the conversation's files and the project's. */
  inBulk<T>(job: () => Promise<T>): Promise<T> {
    const project = this.#project?.volume;
    return this.volume.inBulk(() => project?.inBulk(job) ?? job());
  }

  /** Undoes changes, given oldest first, by adding revisions. Returns the changes that later edits blocked. */
  undo(changes: FileChange[]): Promise<FileChange[]> {
    return this.volume.store.showAsSaving(
      import('./undo').then(({ undoAll }) => this.inBulk(() => undoAll(this, changes))),
    );
  }

  /** The conversation's own volume or the project's, whichever holds the file. */
  volumeOf(id: string): Volume {
    return this.#project?.volume.table.records.get(id) ? this.#project.volume : this.volume;
  }

  /** The volume that holds a file of this path, or would hold it. */
  volumeAt(path: string): Volume {
    return this.#route(path).volume;
  }

  get volumes(): Volume[] {
    return this.#mounts.map(({ volume }) => volume);
  }

  get #mounts(): Mount[] {
    return this.#project ? [this.#project, this.#own] : [this.#own];
  }

  #mount(volume: Volume, prefix: string): Mount {
    let isOwed = false;
    const signal = (): void => {
      later.cancel();
      isOwed = false;
      this.files.invalidate();
    };
    const later = throttle(BULK_SIGNAL_INTERVAL_MS, signal);
    const stops = [
      later.cancel,
      volume.bulkJobs.subscribe((jobs) => jobs === 0 && isOwed && signal()),
      volume.table.index.subscribe(() => {
        if (volume.bulkJobs.value === 0) return signal();
        isOwed = true;
        this.files.forget();
        later.schedule();
      }),
    ];
    return { volume, prefix, unwatch: () => stops.forEach((stop) => stop()) };
  }

  #route(input: string): Mount & { inner: string } {
    const path = normalisePath(input);
    const ownsIt = this.volume.table.index.value.byPath.has(path);
    const mount = this.#project && path.startsWith(PROJECT_FOLDER) && !ownsIt ? this.#project : this.#own;
    return { ...mount, inner: path.slice(mount.prefix.length) };
  }

  #list(): WorkspaceFile[] {
    const own = [...this.volume.table.index.value.sorted];
    const shared = this.#project?.volume.table.index.value.sorted;
    return shared ? own.concat(shared.map((file) => withPrefix(file, PROJECT_FOLDER))).sort(byPath) : own;
  }

  #isFile(path: string): boolean {
    return this.#mounts.some(
      ({ volume, prefix }) =>
        path.startsWith(prefix) && volume.table.index.value.byPath.has(path.slice(prefix.length)),
    );
  }

  #countFilesIn(folder: string): number {
    return this.#mounts.reduce((count, { volume, prefix }) => {
      const { byPath, folders } = volume.table.index.value;
      if (`${folder}/` === prefix) return count + byPath.size;
      return count + ((folder.startsWith(prefix) && folders.get(folder.slice(prefix.length))) || 0);
    }, 0);
  }

  /** The path and the result are both relative to `prefix`. */
  #freePath(path: string, prefix = ''): string {
    const absence = (name: string): string | undefined => {
      const mount = this.#mounts.find((each) => (prefix + name).startsWith(each.prefix)) ?? this.#own;
      return absenceAt(mount.volume.table, (prefix + name).slice(mount.prefix.length));
    };
    return freePathAmong(
      path,
      (name) => this.#isFile(prefix + name) || (absence(name) ?? 'folder') !== 'folder',
      (name) => this.#countFilesIn(prefix + name) > 0 || absence(name) === 'folder',
    );
  }

  /** A path cannot be both a file and a folder, or scripts and zips could not hold the workspace. */
  #checkRoomFor(path: string, moving?: WorkspaceFile): void {
    const leaving = moving?.deleted ? undefined : moving?.path;
    if (this.#isFile(path)) throw new Error(`There is already a file named ${path}.`);
    if (this.#countFilesIn(path) > (leaving?.startsWith(`${path}/`) ? 1 : 0))
      throw new Error(`${path} is a folder.`);
    const file = foldersOf(path).find((folder) => folder !== leaving && this.#isFile(folder));
    if (file) throw new Error(`${file} is a file, not a folder.`);
  }

  #update(id: string, changes: Partial<FileRecord>): void {
    const volume = this.volumeOf(id);
    const { revision: _revision, ...record } = volume.file(id);
    volume.table.records.put({ ...record, ...changes });
  }
}

function withPrefix<T extends { path: string }>(item: T, prefix: string): T {
  return prefix ? { ...item, path: prefix + item.path } : item;
}
