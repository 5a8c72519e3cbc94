import Dexie from 'dexie';
import * as Y from 'yjs';
import { Signal } from '$lib/base/signal';
import { shouldHaveRows, type Database } from './database';

/** The origin of updates that came from the log, and so need no saving. */
export const FROM_LOG = Symbol('log');

/** A Yjs document in memory, together with how much of its log it has read and what it has yet to save. */
export class OpenDocument {
  readonly doc = new Y.Doc();
  /** Once true, changes to this copy are dropped. */
  readonly deleted = new Signal(false);
  /** True if this copy was changed after the document had been deleted, so that the change could not be saved. */
  hasUnsavableChange = false;
  /** Updates made here and not yet committed, in order. */
  readonly unsaved: Uint8Array[] = [];
  /** The sequence number of the newest log row that `doc` includes. */
  seq = 0;
  generation: number | undefined;
  /** Rows read or written since the whole log was last compacted. */
  rows = 0;
  /**
   * The tail is the part of the log that was added after the document was opened. `after` is the sequence number before
   * it, and `vector` is the document's state vector at that point.
   */
  tail: { after: number; vector?: Uint8Array; rows: number } | undefined;

  constructor(readonly id: string) {}

  /** Returns whether a change can still be saved, and sets `hasUnsavableChange` if it cannot. */
  acceptChange(): boolean {
    this.hasUnsavableChange ||= this.deleted.value;
    return !this.deleted.value;
  }

  countRows(rows: number): void {
    this.rows += rows;
    if (this.tail) this.tail.rows += rows;
  }

  /** Applies the rows that other tabs have committed. Call it inside a transaction. */
  async catchUp(db: Database): Promise<void> {
    const state = await db.docs.get(this.id);
    this.generation ??= state?.generation ?? 0;
    if (!state) return void (this.tail ??= { after: 0, rows: 0 });
    // A document that was deleted while storage was full has lost its rows, but is not yet marked as deleted.
    const isDropped =
      (this.rows > 0 || shouldHaveRows(state)) &&
      (await db.updatesOf(this.id).limit(1).primaryKeys()).length === 0;
    if (state.deleted || isDropped || state.generation !== this.generation) {
      Dexie.ignoreTransaction(() => this.deleted.set(true));
    } else if (state.seq > this.seq) {
      const rows = await db.updatesOf(this.id, this.seq).toArray();
      // Observers run at once, and their own queries must not join this transaction.
      Dexie.ignoreTransaction(() =>
        Y.transact(
          this.doc,
          () => rows.forEach(({ data }) => Y.applyUpdate(this.doc, data)),
          FROM_LOG,
          false,
        ),
      );
      this.seq = state.seq;
      this.countRows(rows.length);
      this.tail ??= { after: this.seq, vector: Y.encodeStateVector(this.doc), rows: 0 };
    }
  }
}
