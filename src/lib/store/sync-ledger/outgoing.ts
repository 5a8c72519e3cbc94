/** Finds the changes that the bucket lacks, and records that they have been sent. */
import { equalityDeep } from 'lib0/function';
import type { BlobRef, SyncedDoc } from '../database';
import { isLocalDoc } from '../documents/document-ids';
import type { Store } from '../store';
import { generationOf, inGeneration, readRecord, seenVectors } from './documents';
import { canvasesFirst, ownerOf, type Entry } from './entries';

export interface RecordChange {
  /** The document's ledger record as it will be after the upload. */
  record: SyncedDoc;
  /** The record as it was before. */
  known: SyncedDoc;
}

export interface UnsentChange extends RecordChange {
  updates: Uint8Array[];
  /** The updates are the document's whole log. */
  whole: boolean;
  /** The contents that the bucket lacks. */
  hashes: string[];
  deleted: boolean;
  /** The document has been deleted since it was last sent, so what the bucket holds of it is obsolete. */
  newGeneration: boolean;
}

/** The documents with unsent changes after sequence number `after`, and the number at which the log now ends. */
export function unsentDocuments({ db }: Store, after: number): Promise<{ ids: string[]; end: number }> {
  return db.transaction('r', db.docs, db.syncedDocs, async () => {
    const rows = await db.docs.where('seq').above(after).toArray();
    const records = await db.syncedDocs.bulkGet(rows.map(({ id }) => id));
    const changed = rows.filter(
      ({ id, seq }, at) => !isLocalDoc(id) && !records[at]?.joining && seq !== records[at]?.seq,
    );
    // The newest go first, so that a new device soon has what the user last worked on.
    return {
      ids: canvasesFirst(changed.map(({ id }) => id).reverse(), (id) => id),
      end: rows.at(-1)?.seq ?? after,
    };
  });
}

export function readUnsentChange(store: Store, id: string): Promise<UnsentChange> {
  const { db } = store;
  return db.transaction('r', db.docs, db.updates, db.blobRefs, db.syncedDocs, async () => {
    const [row, known, generation] = await Promise.all([
      db.docs.get(id),
      readRecord(store, id),
      generationOf(store, id),
    ]);
    const record = inGeneration(known, generation);
    const [rows, refs] = await Promise.all([db.updatesOf(id, record.seq).toArray(), db.refsOf(id).toArray()]);
    const newGeneration = generation > known.generation;
    const seen = newGeneration && id === ownerOf(id) ? await seenVectors(store, id) : record.seen;
    return {
      record: { ...record, seq: row?.seq ?? 0, seen },
      known,
      updates: rows.map(({ data }) => data),
      whole: record.seq === 0,
      hashes: refs.filter(({ synced }) => !synced).map(({ hash }) => hash),
      deleted: !!row?.deleted,
      newGeneration,
    };
  });
}

/** Records that the bucket now holds these entries. */
export function recordSent(store: Store, entries: Entry[], changes: RecordChange[]): Promise<void> {
  const { db } = store;
  const refs = entries.flatMap(({ doc, blobs }) => blobs.map(({ hash }): BlobRef => ({ doc, hash })));
  return db.write(async () => {
    // This tab may have been frozen during the upload, while another leader changed the records.
    const present = await Promise.all(changes.map(({ record }) => readRecord(store, record.id)));
    const current = changes.filter(({ known }, at) => equalityDeep(known, present[at]));
    await db.syncedDocs.bulkPut(current.map(({ record }) => record));
    await db.blobRefs.bulkUpdate(
      refs.map(({ doc, hash }) => ({ key: [doc, hash], changes: { synced: true } })),
    );
  });
}
