/** Finds what the bucket lacks, and packs it in batches. */
import { equalityDeep } from 'lib0/function';
import * as Y from 'yjs';
import { mergeInGroups } from '$lib/store/commit';
import type { BlobRef, Database, SyncedDoc } from '$lib/store/database';
import { isLocalDoc } from '$lib/store/documents/document-ids';
import { documentFrom } from '$lib/store/read-document';
import { advanceVector } from '$lib/store/state-vectors';
import { generationOf, inGeneration, recordOf, seenOf } from '$lib/store/sync-ledger/documents';
import { BATCH_BYTES, canvasesFirst, ownerOf, sizeOf, type Entry } from './batch';
import type { Files } from './large-files';

interface Change {
  /** What the ledger says once this is sent. */
  record: SyncedDoc;
  /** What it said before. */
  known: SyncedDoc;
  updates: Uint8Array[];
  /** The updates are all that the document has. */
  whole: boolean;
  hashes: string[];
  deleted: boolean;
  /** It makes what the bucket has of the document dead. */
  outranks: boolean;
}

/** Entries, and what to note in the ledger when the bucket has them. */
class Parcel {
  readonly entries: Entry[] = [];
  readonly records: Pick<Change, 'record' | 'known'>[] = [];
  /** Documents that are damaged on this device, and so are left out. */
  readonly unreadable: string[] = [];
  size = 0;
  deletes = false;

  add(entry: Entry): void {
    this.entries.push(entry);
    this.size += sizeOf(entry);
  }

  noteSent(db: Database): Promise<void> {
    const refs = this.entries.flatMap(({ doc, blobs }) => blobs.map(({ hash }): BlobRef => ({ doc, hash })));
    return db.write(async () => {
      // This tab may have been frozen during the upload, while another led.
      const present = await Promise.all(this.records.map(({ record }) => recordOf(db, record.id)));
      const current = this.records.filter(({ known }, at) => equalityDeep(known, present[at]));
      await db.syncedDocs.bulkPut(current.map(({ record }) => record));
      await db.blobRefs.bulkUpdate(
        refs.map(({ doc, hash }) => ({ key: [doc, hash], changes: { synced: true } })),
      );
    });
  }
}

/** The documents that changed after a place in the log and are not yet sent, and the log's present end. */
export function unsent(db: Database, after: number): Promise<{ ids: string[]; end: number }> {
  return db.transaction('r', db.docs, db.syncedDocs, async () => {
    const rows = await db.docs.where('seq').above(after).toArray();
    const records = await db.syncedDocs.bulkGet(rows.map(({ id }) => id));
    const changed = rows.filter(
      ({ id, seq }, at) => !isLocalDoc(id) && !records[at]?.joining && seq !== records[at]?.seq,
    );
    // Newest first, so that a new device soon has what the user last worked on.
    return {
      ids: canvasesFirst(changed.map(({ id }) => id).reverse(), (id) => id),
      end: rows.at(-1)?.seq ?? after,
    };
  });
}

function changeOf(db: Database, id: string): Promise<Change> {
  return db.transaction('r', db.docs, db.updates, db.blobRefs, db.syncedDocs, async () => {
    const [row, known, generation] = await Promise.all([
      db.docs.get(id),
      recordOf(db, id),
      generationOf(db, id),
    ]);
    const record = inGeneration(known, generation);
    const [rows, refs] = await Promise.all([db.updatesOf(id, record.seq).toArray(), db.refsOf(id).toArray()]);
    const outranks = generation > known.generation;
    const seen = outranks && id === ownerOf(id) ? await seenOf(db, id) : record.seen;
    return {
      record: { ...record, seq: row?.seq ?? 0, seen },
      known,
      updates: rows.map(({ data }) => data),
      whole: record.seq === 0,
      hashes: refs.filter(({ synced }) => !synced).map(({ hash }) => hash),
      deleted: !!row?.deleted,
      outranks,
    };
  });
}

/** What the bucket lacks of a document's rows. Undefined when they are damaged. */
function updateFrom({ updates, record: { vector }, whole }: Change): Uint8Array | undefined {
  try {
    if (!whole) return Y.diffUpdate(mergeInGroups(updates), vector ?? Y.encodeStateVector(new Map()));
    const doc = documentFrom(updates);
    return doc && Y.encodeStateAsUpdate(doc, vector);
  } catch {
    return undefined;
  }
}

/** Large contents are uploaded on the way, so a batch never names one that the bucket lacks. */
export async function* parcelsOf(db: Database, files: Files, ids: string[]): AsyncGenerator<Parcel> {
  let parcel = new Parcel();
  for (const doc of ids) {
    const change = await changeOf(db, doc);
    const { record, hashes, deleted, outranks } = change;
    const { generation, vector, seen } = record;
    const update = change.updates.length > 0 ? updateFrom(change) : undefined;
    if (change.updates.length > 0 && !update) {
      parcel.unreadable.push(doc);
      continue;
    }
    for (const hash of hashes) {
      parcel.add({ doc, generation, blobs: [await files.pack(hash, ownerOf(doc), generation)] });
      if (parcel.size < BATCH_BYTES) continue;
      yield parcel;
      parcel = new Parcel();
    }
    if (update) {
      parcel.add({ doc, generation, update, blobs: [], ...(seen && change.whole && { seen }) });
      record.vector = advanceVector(vector, update);
    } else if (deleted && generation > 0 && doc === ownerOf(doc)) {
      parcel.add({ doc, generation, blobs: [], seen });
    }
    parcel.deletes ||= outranks;
    parcel.records.push({ record, known: change.known });
    if (parcel.size < BATCH_BYTES) continue;
    yield parcel;
    parcel = new Parcel();
  }
  yield parcel;
}
