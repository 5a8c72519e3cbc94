/** Tells which documents are stored, without opening them. A deleted document keeps its entry, marked as deleted. */
import type { DocRow } from './database';
import type { StoreReader } from './reader';

/** Undefined for a document that was never stored. */
export function documentEntry({ db }: StoreReader, id: string): Promise<DocRow | undefined> {
  return db.docs.get(id);
}

/** Includes the deleted ones. */
export function allDocumentIds({ db }: StoreReader): Promise<string[]> {
  return db.docs.toCollection().primaryKeys();
}

/** Includes the deleted ones. */
export function documentIdsWithPrefix({ db }: StoreReader, prefix: string): Promise<string[]> {
  return db.docs.where('id').startsWith(prefix).primaryKeys();
}

/** The documents that are stored and not deleted, and whose ids begin with `prefix`. */
export function existingDocumentIds({ db }: StoreReader, prefix: string): Promise<string[]> {
  return db.docs
    .where('id')
    .startsWith(prefix)
    .and(({ deleted }) => !deleted)
    .primaryKeys();
}

export function deletedDocumentIds({ db }: StoreReader): Promise<string[]> {
  return db.docs.filter(({ deleted }) => deleted).primaryKeys();
}

/** The sequence number of the latest commit to any document, or 0 in an empty store. */
export async function lastCommitSeq({ db }: StoreReader): Promise<number> {
  return (await db.docs.orderBy('seq').last())?.seq ?? 0;
}

/** The documents that have been changed or deleted after the commit with this sequence number. */
export function entriesChangedAfter({ db }: StoreReader, seq: number): Promise<DocRow[]> {
  return db.docs.where('seq').above(seq).toArray();
}
