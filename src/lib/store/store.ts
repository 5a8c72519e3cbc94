import { Queue, throttle } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { newId } from '$lib/base/ids';
import { Pool, type Handle } from '$lib/base/pool';
import { Signal, until, type Unsubscribe } from '$lib/base/signal';
import { Blobs } from './blobs';
import { openTabChannel, type Channel } from './channel';
import { commit } from './commit';
import { compact, COMPACT_ABOVE_ROWS } from './compaction';
import { Database, isQuotaError, NEWER_FORMAT_MESSAGE } from './database';
import { DeviceSlot } from './device-slot';
import { STREAMING } from './documents/streams';
import { FROM_LOG, OpenDocument } from './open-document';

export type SaveState =
  | { status: 'saved' | 'saving' }
  /** Unsaved changes stay in memory and are retried, unless a newer version of Easel owns the database. */
  | { status: 'failed'; cause: 'full' | 'newer-format' | 'other'; message: string };

const SAVED: SaveState = { status: 'saved' };
const SAVING: SaveState = { status: 'saving' };
const NEWER_FORMAT: SaveState = { status: 'failed', cause: 'newer-format', message: NEWER_FORMAT_MESSAGE };
const STREAMING_FLUSH_INTERVAL_MS = 200;
const RETRY_INTERVAL_MS = 2000;
const MANY_BLOBS = 200;

/**
 * Opens Yjs documents from IndexedDB and saves their changes. Changes are committed in order, retried after a failure,
 * and announced to the other tabs.
 */
export class Store {
  readonly state = new Signal<SaveState>(SAVED);
  readonly blobs: Blobs;
  readonly #documents = new Map<string, OpenDocument>();
  /** Documents that nobody has open any more. They stay in memory until they are saved. */
  readonly #released = new Set<OpenDocument>();
  /** Documents that were deleted while storage was too full to mark them as deleted. The next commit marks them. */
  readonly #unmarked = new Set<string>();
  readonly #pool = new Pool((id) => this.#load(id));
  readonly #queue = new Queue();
  readonly #commits: Channel<string[]>;
  readonly #drops: Channel<string[]>;
  readonly #commitListeners = new Set<(ids: string[]) => void>();
  readonly #deleteListeners = new Set<(ids: string[]) => void>();
  readonly #streamTimer = throttle(STREAMING_FLUSH_INTERVAL_MS, () => void this.flush());
  readonly #retryTimer = throttle(RETRY_INTERVAL_MS, () => void this.flush());
  /** How many `atomically` jobs are running. No commit starts until all have ended. */
  readonly #holds = new Signal(0);
  /** How many `showAsSaving` actions are running. */
  #pendingActions = 0;
  #nextFlush: Promise<void> | undefined;

  static async open(name: string): Promise<Store> {
    const db = new Database(name);
    await db.open();
    const slot = new DeviceSlot<string>(db, 'id');
    // Writing the id again would fail when storage is full, and the app must still open then.
    const deviceId = (await slot.get()) ?? (await slot.update((id) => id ?? newId()));
    return new Store(db, deviceId);
  }

  private constructor(
    /** Only for code under store/, which ESLint enforces. */
    readonly db: Database,
    readonly deviceId: string,
  ) {
    this.blobs = new Blobs(db, () => this.#changed());
    this.#commits = this.channel('commits');
    this.#commits.listen((ids) => {
      // A failed read loses nothing, because the next commit or announcement reads the same rows again.
      this.refresh(ids).catch(() => undefined);
      for (const listener of this.#commitListeners) listener(ids);
    });
    this.#drops = this.channel('drops');
    this.#drops.listen((ids) => this.finishDeleting(ids));
    if (db.isNewerFormat) this.state.set(NEWER_FORMAT);
    db.on('versionchange', () => this.state.set(NEWER_FORMAT));
  }

  /** A document that was never written opens empty, and is not stored until it changes. */
  open(id: string): Promise<Handle<OpenDocument>> {
    return this.#pool.open(id);
  }

  /** The name that the store was opened with. */
  get name(): string {
    return this.db.name;
  }

  /** The name of a Web Lock among the tabs that share this store. */
  lockName(topic: string): string {
    return `${this.name}/${topic}`;
  }

  /** Carries messages among the tabs that share this store. */
  channel<T>(topic: string): Channel<T> {
    return openTabChannel(`${this.name}/${topic}`);
  }

  slot<T>(key: string): DeviceSlot<T> {
    return new DeviceSlot(this.db, key);
  }

  /** Calls the listener with the ids of documents that any tab has changed or deleted. */
  onCommit(listener: (ids: string[]) => void): Unsubscribe {
    this.#commitListeners.add(listener);
    return () => void this.#commitListeners.delete(listener);
  }

  /** Calls the listener with the ids of documents that this tab has deleted. */
  onDelete(listener: (ids: string[]) => void): void {
    this.#deleteListeners.add(listener);
  }

  /** Brings open documents up to date with what other tabs have committed. */
  async refresh(ids: Iterable<string> = this.#documents.keys()): Promise<void> {
    const documents = [...ids].flatMap((id) => this.#documents.get(id) ?? []);
    if (documents.length > 0) await this.#catchUp(documents);
  }

  /** Makes one attempt to commit everything. The outcome is in `state`. */
  flush(): Promise<void> {
    return (this.#nextFlush ??= this.#queue.run(() => {
      this.#nextFlush = undefined;
      return this.#commit();
    }));
  }

  /** Resolves once everything changed so far is committed, however long storage stays full. */
  async saved(): Promise<void> {
    await this.flush();
    await until(this.state, ({ status }) => status !== 'failed');
  }

  /** Saves everything that the job changes in one commit. The job must not wait for a commit itself. */
  async atomically<T>(job: () => Promise<T>): Promise<T> {
    this.#holds.set(this.#holds.value + 1);
    try {
      return await job();
    } finally {
      this.#holds.set(this.#holds.value - 1);
    }
  }

  /** Keeps `state` at "saving" while an action runs, for one that has to load something before it makes its changes. */
  async showAsSaving<T>(action: Promise<T>): Promise<T> {
    this.#pendingActions++;
    this.#showProgress();
    try {
      return await action;
    } finally {
      this.#pendingActions--;
      this.#showProgress();
    }
  }

  /** Whether the unsaved changes are too many, or too early, to be committed in the moment that a closing page gets. */
  get needsTimeToSave(): boolean {
    return this.#holds.value > 0 || this.blobs.unsaved.length > MANY_BLOBS;
  }

  /** Documents with changes that are not yet committed. */
  unsaved(): OpenDocument[] {
    return [...this.#documents.values()].filter(({ unsaved }) => unsaved.length > 0);
  }

  /**
   * Runs a job that writes to the tables itself, in one transaction, after committing unsaved changes. Open copies of
   * the documents in `ids` are brought up to date afterwards.
   */
  async writeDirectly<T>(ids: string[], job: () => Promise<T>): Promise<T> {
    await this.flush();
    const state = this.state.value;
    if (state.status === 'failed') throw new Error(`Easel cannot save at present. ${state.message}`);
    const result = await this.#queue.run(() => this.db.write(job));
    await this.refresh(ids);
    this.#announce(ids);
    return result;
  }

  /** Deletes documents permanently, together with the blobs that no other document refers to. */
  async delete(ids: string[]): Promise<void> {
    const { db, blobs } = this;
    await this.#queue.run(async () => {
      const { dropDocuments, markDeleted } = await import('./deletion');
      try {
        await db.write(async () => {
          await dropDocuments(db, blobs, ids);
          await markDeleted(db, ids);
        });
      } catch (error) {
        if (!isQuotaError(error)) throw error;
        // The browser can be slow to notice the freed space, so every tab is asked to mark the documents when it can.
        await db.write(() => dropDocuments(db, blobs, ids));
        for (const id of ids) this.#documents.get(id)?.deleted.set(true);
        this.#drops.post(ids);
        this.finishDeleting(ids);
      }
    });
    await this.noteDeleted(ids);
    void this.flush();
  }

  /** Tells all tabs that these documents have been deleted. Call it after `dropDocuments` has been committed. */
  async noteDeleted(ids: string[]): Promise<void> {
    await this.refresh(ids);
    this.#announce(ids);
    for (const listener of this.#deleteListeners) listener(ids);
  }

  /** Makes the next commit mark these documents as deleted. Their rows were dropped while storage was full. */
  finishDeleting(ids: string[]): void {
    for (const id of ids) this.#unmarked.add(id);
    if (ids.length > 0) this.#changed();
  }

  /** Replaces a document's log with one row, which also removes deleted text from the disk. */
  async compact(id: string): Promise<void> {
    if (this.state.value.status === 'failed') return;
    // A failed compaction rolls back and costs only speed.
    await this.#queue
      .run(() => compact(this.db, id))
      .then(async (large) => large && (await import('./compact-large')).compactLarge(this.db, large))
      .catch(() => undefined);
  }

  async #markDeleted(ids: string[]): Promise<void> {
    const { markDeleted } = await import('./deletion');
    await this.db.write(() => markDeleted(this.db, ids));
    for (const id of ids) this.#unmarked.delete(id);
    await this.refresh(ids);
    this.#announce(ids);
  }

  async #load(id: string): Promise<Handle<OpenDocument>> {
    const kept = this.#documents.get(id);
    const document = kept && !kept.deleted.value ? kept : this.#create(id);
    this.#released.delete(document);
    const release = (): void => {
      this.#released.add(document);
      this.#closeReleased();
    };
    try {
      await this.#catchUp([document]);
      if (document.doc.store.pendingStructs) throw new Error('Part of its stored history is missing.');
    } catch (error) {
      release();
      throw error;
    }
    this.#compactIfLong(document);
    return { value: document, release };
  }

  #create(id: string): OpenDocument {
    const document = new OpenDocument(id);
    this.#documents.set(id, document);
    const keep = (update: Uint8Array, origin: unknown): void => {
      if (!document.acceptChange()) return;
      document.unsaved.push(update);
      this.#changed(origin);
    };
    // Yjs encodes a transaction only if someone listens, and encoding what was just read would double a load.
    document.doc.on('afterTransactionCleanup', ({ origin }, doc) =>
      origin === FROM_LOG ? doc.off('update', keep) : doc.on('update', keep),
    );
    return document;
  }

  #catchUp(documents: OpenDocument[]): Promise<unknown> {
    const { db } = this;
    return db.transaction('r', db.docs, db.updates, () =>
      Promise.all(documents.map((each) => each.catchUp(db))),
    );
  }

  #changed(origin?: unknown): void {
    if (this.state.value.status === 'failed') return;
    this.state.set(SAVING);
    if (origin === STREAMING) this.#streamTimer.schedule();
    else void this.flush();
  }

  get #hasUnsaved(): boolean {
    return this.unsaved().length + this.blobs.unsaved.length + this.#unmarked.size > 0;
  }

  #showProgress(recovered = false): void {
    const state = this.state.value;
    if (state === NEWER_FORMAT || (state.status === 'failed' && !recovered)) return;
    this.state.set(this.#hasUnsaved || this.#pendingActions > 0 ? SAVING : SAVED);
  }

  async #commit(): Promise<void> {
    if (this.state.value === NEWER_FORMAT || !this.#hasUnsaved) return;
    let documents: OpenDocument[];
    try {
      if (this.#unmarked.size > 0) await this.#markDeleted([...this.#unmarked]);
      while (this.#holds.value > 0) await until(this.#holds, (holds) => holds === 0);
      documents = this.unsaved();
      await commit(this.db, documents, this.blobs);
    } catch (error) {
      if (this.state.value === NEWER_FORMAT) return;
      this.state.set({
        status: 'failed',
        cause: isQuotaError(error) ? 'full' : 'other',
        message: messageOf(error),
      });
      return this.#retryTimer.schedule();
    }
    this.#showProgress(true);
    if (this.#hasUnsaved) this.#streamTimer.schedule();
    this.#announce(documents.map(({ id }) => id));
    this.#closeReleased();
  }

  #announce(ids: string[]): void {
    this.#commits.post(ids);
    for (const listener of this.#commitListeners) listener(ids);
  }

  #closeReleased(): void {
    for (const document of this.#released) {
      if (document.unsaved.length > 0) continue;
      this.#released.delete(document);
      if (this.#documents.get(document.id) === document) this.#documents.delete(document.id);
      this.#compactIfLong(document);
      document.doc.destroy();
    }
  }

  #compactIfLong(document: OpenDocument): void {
    if (document.rows <= COMPACT_ABOVE_ROWS) return;
    document.rows = 1;
    void this.compact(document.id);
  }
}
