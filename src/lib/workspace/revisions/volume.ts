import { Queue } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import { Pool, withHandle, type Handle } from '$lib/base/pool';
import { Signal, type Readable } from '$lib/base/signal';
import { encodeText } from '$lib/base/text';
import {
  isEditable,
  mayBeForked,
  type Revision,
  type RevisionAuthor,
  type WorkspaceFile,
} from '$lib/domain/files';
import { canvasDoc, workspaceDoc } from '$lib/store/documents/document-ids';
import type { FileTable } from '$lib/store/documents/file-table';
import type { Store } from '$lib/store/store';
import type { RevisionOptions } from './add-revision';
import { Canvas } from './canvas';

/** It is kept, because each `import()` searches the page for its script. */
let revising: typeof import('./add-revision') | undefined;

/** Typing becomes a revision after this long a pause. */
const TYPING_PAUSE_MS = 2000;

/** One workspace document with its canvases: a conversation's own files, or a project's. */
export class Volume {
  /** Writes and checkpoints go one at a time. */
  readonly queue = new Queue();
  /** How many `inBulk` jobs are running. */
  readonly bulkJobs = new Signal(0);
  readonly #canvases = new Pool((revision) => this.#loadCanvas(revision));

  constructor(
    readonly id: string,
    readonly table: FileTable,
    readonly store: Store,
    /** Once true, nothing more is stored. */
    readonly deleted: Readable<boolean>,
  ) {}

  file(id: string): WorkspaceFile {
    const file = this.table.index.value.byId.get(id);
    if (!file) throw new Error('That file is no longer in the workspace.');
    return file;
  }

  /** The file's live text. From its first opening on, that is the file's present content. */
  async openCanvas(id: string): Promise<Handle<Canvas>> {
    const { revision } = this.file(id);
    const canvas = this.table.canvases.get(id) ?? { id, revision: revision.id, hash: revision.hash };
    if (!this.table.canvases.get(id)) this.table.canvases.put(canvas);
    return this.#canvases.open(canvas.revision);
  }

  /** Does a job with the file's canvas, or with undefined if it has none. */
  async withCanvas<T>(id: string, job: (canvas?: Canvas) => T | Promise<T>): Promise<T> {
    return this.table.canvases.get(id) ? withHandle(this.openCanvas(id), job) : job();
  }

  /** Saves pending typing as revisions, so that each file's last revision is its present content. */
  checkpoint(ids = this.#needingSnapshot()): Promise<void> {
    return this.queue.run(async () => {
      for (const id of new Set(ids)) await this.snapshotCanvas(id);
    });
  }

  /** Merges into each file what other tabs and devices wrote to it. */
  reconcile(): Promise<void> {
    return this.queue.run(async () => {
      const { canvases, index } = this.table;
      if (canvases.value.length === 0 && ![...index.value.revisions.values()].some(mayBeForked)) return;
      const { reconcile } = await import('./reconcile');
      await reconcile(this);
    });
  }

  /**
   * Runs a job that changes many files. Until it ends, the listeners of `workspace.files` hear of changes only a few times
   * a second, since each of them looks at every file. Reading the files still gives the present state.
   */
  async inBulk<T>(job: () => Promise<T>): Promise<T> {
    this.bulkJobs.set(this.bulkJobs.value + 1);
    try {
      return await job();
    } finally {
      this.bulkJobs.set(this.bulkJobs.value - 1);
    }
  }

  putBlob(content: string | Bytes): Promise<string> {
    return this.store.blobs.put(workspaceDoc(this.id), content);
  }

  /** Adds a revision, unless the last one has this content. */
  async snapshot(
    id: string,
    content: string | Bytes,
    author: RevisionAuthor,
    options: RevisionOptions = {},
  ): Promise<Revision> {
    const { addRevision } = (revising ??= await import('./add-revision'));
    return addRevision(this, id, content, author, options);
  }

  /** The files whose canvas may hold text that is in no revision: typing, or the merged edits of two devices. */
  #needingSnapshot(): string[] {
    const { typed, canvases, index } = this.table;
    const forked = canvases.value.filter(({ id }) => mayBeForked(index.value.revisions.get(id) ?? []));
    return [...typed.value, ...forked].map(({ id }) => id);
  }

  /** Makes a revision of what a file's canvas holds. Call it inside the queue. */
  async snapshotCanvas(id: string): Promise<void> {
    // Another device may have erased the file.
    if (!this.table.index.value.byId.has(id)) return;
    await this.withCanvas(id, async (canvas) => {
      const content = canvas?.content;
      if (content !== undefined && (await sha256(encodeText(content))) !== this.file(id).revision.hash)
        await this.snapshot(id, content, 'user', { canvas });
      // The mark is cleared last, so that it stays if the tab closes half-way.
      if (canvas?.content === content) this.table.typed.delete(id);
    });
  }

  /** Retires a canvas that the file no longer uses. Typing that is in no revision yet is saved as one first. */
  async #retire(canvas: Canvas, id: string, typed: boolean): Promise<void> {
    if (canvas.replaced.value || !this.table.index.value.byId.has(id)) return;
    const { content } = canvas;
    const hash = typed && (await sha256(encodeText(content)));
    if (hash && !this.table.revisions.value.some((kept) => kept.hash === hash)) {
      await this.snapshot(id, content, 'user', { canvas });
    }
    if (isEditable(this.file(id).revision)) canvas.replaced.set(true);
  }

  async #loadCanvas(revision: string): Promise<Handle<Canvas>> {
    const source = this.table.canvases.value.find((canvas) => canvas.revision === revision);
    if (!source) throw new Error('That file no longer has a canvas.');
    const document = await this.store.open(canvasDoc(this.id, revision));
    const canvas = new Canvas(revision, document.value.doc, () => document.value.hasUnsavableChange);
    try {
      if (!canvas.isSeeded) canvas.seed(await this.store.blobs.text(source.hash));
      if (this.table.marks.value.some((entry) => entry.restored && entry.canvas === revision)) {
        const { dropDoubleReverts } = await import('../marks/double-reverts');
        dropDoubleReverts(this.table, revision, canvas.text);
      }
    } catch (error) {
      document.release();
      throw error;
    }
    let pause: ReturnType<typeof setTimeout> | undefined;
    const stopWatchingTyping = canvas.onTyping(() => {
      if (!this.table.typed.get(source.id)) this.table.typed.put({ id: source.id });
      clearTimeout(pause);
      pause = setTimeout(() => {
        pause = undefined;
        void this.checkpoint([source.id]);
      }, TYPING_PAUSE_MS);
    });
    const unwatch = this.table.canvases.subscribe(() => {
      if (this.table.canvases.get(source.id)?.revision === revision) return;
      void this.queue.run(() => this.#retire(canvas, source.id, pause !== undefined));
      void this.reconcile();
    });
    const release = (): void => {
      clearTimeout(pause);
      unwatch();
      stopWatchingTyping();
      document.release();
    };
    return { value: canvas, release };
  }
}
