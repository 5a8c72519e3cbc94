import { Queue } from '$lib/domain/async';
import type { Bytes, FileRecord, Revision, RevisionAuthor, WorkspaceFile } from '$lib/domain/files';
import { Pool, withHandle, type Handle } from '$lib/domain/pool';
import { encodeText } from '$lib/domain/text';
import { canvasDoc, workspaceDoc } from '$lib/store/document-ids';
import type { FileTable } from '$lib/store/file-table';
import type { Store } from '$lib/store/store';
import { Canvas } from './canvas';

/** Typing becomes a revision after this long a pause. */
const TYPING_PAUSE_MS = 2000;

/** One workspace document with its canvases: a conversation's own files, or a project's. */
export class Volume {
  /** Writes and checkpoints go one at a time. */
  readonly queue = new Queue();
  readonly #canvases = new Pool((revision) => this.#loadCanvas(revision));

  constructor(
    readonly id: string,
    readonly table: FileTable,
    readonly store: Store,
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

  /** Gathers typing into revisions, so that each file's last revision is its present content. */
  checkpoint(ids = this.table.typed.value.map(({ id }) => id)): Promise<void> {
    return this.queue.run(async () => {
      for (const id of ids) {
        await this.withCanvas(id, (canvas) => {
          this.table.typed.delete(id);
          return canvas && this.snapshot(id, canvas.content, 'user');
        });
      }
    });
  }

  putBlob(content: string | Bytes): Promise<string> {
    return this.store.blobs.put(workspaceDoc(this.id), content);
  }

  /** Adds a revision, unless the last one has this content. A new file's record is stored together with it. */
  async snapshot(
    id: string,
    content: string | Bytes,
    author: RevisionAuthor,
    record?: FileRecord,
  ): Promise<Revision> {
    const hash = await this.putBlob(content);
    const last = this.table.index.value.byId.get(id)?.revision;
    if (last?.hash === hash) return last;
    const number = (last?.number ?? 0) + 1;
    const binary = typeof content !== 'string';
    const revision: Revision = {
      // Two tabs that gather the same typing make the same revision.
      id: `${id}.${number}.${hash.slice(0, 8)}`,
      file: id,
      number,
      hash,
      size: (binary ? content : encodeText(content)).length,
      ...(binary && { binary }),
      author,
      time: Date.now(),
    };
    this.table.doc.transact(() => {
      if (record) this.table.records.put(record);
      this.table.revisions.put(revision);
    });
    return revision;
  }

  async #loadCanvas(revision: string): Promise<Handle<Canvas>> {
    const source = this.table.canvases.value.find((canvas) => canvas.revision === revision);
    if (!source) throw new Error('That file no longer has a canvas.');
    const document = await this.store.open(canvasDoc(this.id, revision));
    const canvas = new Canvas(document.value.doc);
    try {
      if (!canvas.isSeeded) canvas.seed(await this.store.blobs.text(source.hash));
    } catch (error) {
      document.release();
      throw error;
    }
    let pause: ReturnType<typeof setTimeout> | undefined;
    const stopHearing = canvas.onTyping(() => {
      if (!this.table.typed.get(source.id)) this.table.typed.put({ id: source.id });
      clearTimeout(pause);
      pause = setTimeout(() => void this.checkpoint([source.id]), TYPING_PAUSE_MS);
    });
    const release = (): void => {
      clearTimeout(pause);
      stopHearing();
      document.release();
    };
    return { value: canvas, release };
  }
}
