import { Queue } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { Signal } from '$lib/base/signal';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { conversationIdOf } from '../documents/document-ids';
import type { Store } from '../store';

const FIRST_PAGE_ROWS = 60;
/** Long enough for the first page to be painted, which reading thousands of rows would hold up. */
const FULL_READ_DELAY_MS = 250;

/**
 * Every conversation's row, newest first, kept up to date across tabs. A first page is shown while the rest
 * is read, and after that only the rows of changed conversations are read again.
 */
export class ConversationList {
  /** Undefined until the first page has arrived. */
  readonly rows = new Signal<readonly ConversationRow[] | undefined>(undefined);
  readonly error = new Signal<string | undefined>(undefined);
  readonly #store: Store;
  readonly #queue = new Queue();
  readonly #byId = new Map<string, ConversationRow>();
  readonly #stale = new Set<string>();

  constructor(store: Store) {
    this.#store = store;
    store.onCommit((docs) => {
      for (const id of docs.flatMap((doc) => conversationIdOf(doc) ?? [])) this.#stale.add(id);
      this.#read(() => this.#readStale());
    });
    this.reload();
  }

  reload(): void {
    this.error.set(undefined);
    this.#read(async () => {
      const { list } = this.#store.db;
      const first = await list.orderBy('updatedAt').reverse().limit(FIRST_PAGE_ROWS).toArray();
      this.#replace(first);
      if (first.length < FIRST_PAGE_ROWS) return;
      setTimeout(() => this.#read(async () => this.#replace(await list.toArray())), FULL_READ_DELAY_MS);
    });
  }

  #replace(rows: ConversationRow[]): void {
    this.#byId.clear();
    for (const row of rows) this.#byId.set(row.id, row);
    this.#publish();
  }

  async #readStale(): Promise<void> {
    const ids = [...this.#stale];
    if (ids.length === 0) return;
    this.#stale.clear();
    const rows = await this.#store.db.list.bulkGet(ids);
    if (JSON.stringify(rows) === JSON.stringify(ids.map((id) => this.#byId.get(id)))) return;
    for (const id of ids) this.#byId.delete(id);
    for (const row of rows) if (row) this.#byId.set(row.id, row);
    this.#publish();
  }

  #publish(): void {
    this.rows.set(
      [...this.#byId.values()].sort((a, b) => b.updatedAt - a.updatedAt || (a.id < b.id ? 1 : -1)),
    );
  }

  #read(job: () => Promise<void>): void {
    this.#queue.run(job).catch((error: unknown) => this.error.set(messageOf(error)));
  }
}
