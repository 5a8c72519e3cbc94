import Dexie from 'dexie';
import * as Y from 'yjs';
import { mergeInGroups } from '../commit';
import { COMPACT_ABOVE_ROWS } from '../compaction';
import type { UpdateRow } from '../database';
import { conversationRowOf } from '../documents/conversation-row';
import { conversationIdOf } from '../documents/document-ids';
import { OpenDocument } from '../open-document';
import { documentFrom } from '../read-document';
import { canApply } from '../state-vectors';
import type { Store } from '../store';
import { mergeDocument, type Merge } from './merge-documents';
import { needsRecovery } from './recover';

/** Conversations are kept in memory because each update needs the whole document to rebuild its list row. */
const MAX_CACHED_CONVERSATIONS = 8;

/** Appends updates from other devices to the log, where possible without reading the whole document. */
export class Appender {
  /** The most recently updated conversations, the latest last. They include only committed changes. */
  readonly #cache = new Map<string, OpenDocument>();

  constructor(
    readonly store: Store,
    private readonly adjust?: Merge['adjust'],
  ) {}

  /** Runs the job in a transaction in which it can call `append`. */
  write(ids: string[], job: () => Promise<void>): Promise<void> {
    return this.store.writeDirectly(ids, job).catch((error: unknown) => {
      // The cached copies may have read rows that were rolled back.
      this.#cache.clear();
      throw error;
    });
  }

  /**
   * `stored` is a state vector that the log is known to include. If the update depends on more than that, or may need
   * recovery, the whole document is read and merged instead.
   */
  async append(id: string, update: Uint8Array, stored?: Uint8Array): ReturnType<typeof mergeDocument> {
    const { db } = this.store;
    const [state, rows] = await Promise.all([db.docs.get(id), db.updatesOf(id).count()]);
    const unseen = stored && Y.diffUpdate(update, stored);
    if (!state || rows === 0 || !unseen || !canApply(unseen, stored) || needsRecovery(id, unseen))
      return mergeDocument(db, {
        id,
        revive: true,
        update,
        adjust: this.adjust,
        change: (doc) => Y.applyUpdate(doc, update),
      });

    const { structs, ds } = Y.decodeUpdate(unseen);
    if (structs.length + ds.clients.size === 0) return 'unchanged';
    const copy = conversationIdOf(id) === undefined ? undefined : await this.#cachedCopy(id);
    if (copy === 'damaged') return copy;
    await db.docs.put({ ...state, seq: await db.updates.add({ doc: id, data: unseen }) });
    await copy?.catchUp(db);
    const row = copy && conversationRowOf(id, copy.doc);
    if (row) await db.list.put(row);
    if (rows >= COMPACT_ABOVE_ROWS) await this.#mergeTail(id);
    return 'updated';
  }

  async #cachedCopy(id: string): Promise<OpenDocument | 'damaged'> {
    const copy = this.#cache.get(id) ?? new OpenDocument(id);
    const isNew = !this.#cache.delete(id);
    try {
      await copy.catchUp(this.store.db);
    } catch (error) {
      if (error instanceof Dexie.DexieError) throw error;
      return 'damaged';
    }
    // The cached copy may be from before a deletion that has since been undone.
    if (copy.deleted.value && !isNew) return this.#cachedCopy(id);
    if (copy.doc.store.pendingStructs) return 'damaged';
    this.#cache.set(id, copy);
    for (const old of [...this.#cache.keys()].slice(0, -MAX_CACHED_CONVERSATIONS)) this.#cache.delete(old);
    return copy;
  }

  /** Replaces the newest rows with one. It stops at a row much larger than all that follow, so those are seldom rewritten. */
  async #mergeTail(id: string): Promise<void> {
    const { db } = this.store;
    const tail: UpdateRow[] = [];
    let bytes = 0;
    const isLarge = ({ data }: UpdateRow): boolean =>
      tail.length > COMPACT_ABOVE_ROWS / 2 && data.length > bytes;
    await db
      .updatesOf(id)
      .reverse()
      .until(isLarge)
      .each((row) => {
        tail.unshift(row);
        bytes += row.data.length;
      });
    const last = tail.at(-1);
    const updates = tail.map(({ data }) => data);
    // Deleted text can be left out only when the whole log is being replaced.
    const isWhole = tail.length === (await db.updatesOf(id).count());
    const whole = isWhole ? documentFrom(updates) : undefined;
    if (!last || (isWhole && !whole)) return;
    await db.updates.bulkDelete(tail.map(({ seq }) => seq));
    await db.updates.put({ ...last, data: whole ? Y.encodeStateAsUpdate(whole) : mergeInGroups(updates) });
  }
}
