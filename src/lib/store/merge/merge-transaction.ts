import Dexie from 'dexie';
import type * as Y from 'yjs';
import { Blobs } from '../blobs';
import type { Database } from '../database';
import { documentFrom, storedUpdates } from '../read-document';

/**
 * What code outside the store may do inside the transaction that merges another device's changes into a document.
 * IndexedDB ends a transaction that waits for anything else, so other asynchronous work goes through `waitFor`.
 * No query can be made during that work: load the blobs that it needs first, and save those that it adds afterwards.
 */
export class MergeTransaction {
  /** Reads the blobs that have been loaded or added, without a query. */
  readonly blobs: Blobs;
  readonly #db: Database;
  readonly #added = new Set<string>();

  constructor(db: Database) {
    this.#db = db;
    this.blobs = new Blobs(db, () => undefined);
  }

  /** Undefined when the document is damaged. */
  async readDocument(id: string): Promise<Y.Doc | undefined> {
    return documentFrom(await storedUpdates(this.#db, id));
  }

  /** Returns false if one of them is not on this device. */
  async loadBlobs(hashes: string[]): Promise<boolean> {
    const rows = await this.#db.blobs.bulkGet(hashes);
    for (const row of rows) if (row) this.blobs.putPacked('', row);
    return rows.every(Boolean);
  }

  /** Returns the hash. Call it inside `waitFor`. */
  async addBlob(content: string): Promise<string> {
    const hash = await this.blobs.put('', content);
    this.#added.add(hash);
    return hash;
  }

  /** Stores the added blobs on behalf of a document. */
  async saveBlobs(doc: string): Promise<void> {
    const rows = this.blobs.unsaved.flatMap(({ hash, row }) => (row && this.#added.has(hash) ? row : []));
    await this.#db.blobs.bulkPut(rows);
    await this.#db.blobRefs.bulkPut([...this.#added].map((hash) => ({ doc, hash })));
  }

  /** Keeps the transaction open until the work ends. The timeout is a minute unless another is given. */
  waitFor<T>(work: Promise<T>, timeoutMs?: number): Promise<T> {
    return Dexie.waitFor(work, timeoutMs);
  }

  /** Await it in each turn of a long loop. Dexie loses its transaction after a hundred awaits of other promises in a row. */
  keepAlive(): Promise<void> {
    return Dexie.Promise.resolve();
  }
}
