import Dexie, { type EntityTable, type Table } from 'dexie';
import type { ConversationRow } from '$lib/domain/conversation';
import type { Bytes } from '$lib/domain/files';

export const FORMAT_VERSION = 1;

export interface UpdateRow {
  seq: number;
  doc: string;
  data: Uint8Array;
}

/** It outlives the document, so that no late writer can bring deleted data back. */
export interface DocRow {
  id: string;
  /** Of the document's last commit. */
  seq: number;
  /** Raised when a deleted document is restored. */
  generation: number;
  deleted: boolean;
}

export interface BlobRow {
  hash: string;
  data: Bytes;
  deflated: boolean;
}

/** A blob is kept for as long as some document names it. */
export interface BlobRef {
  doc: string;
  hash: string;
}

export class Database extends Dexie {
  declare updates: EntityTable<UpdateRow, 'seq'>;
  declare docs: Table<DocRow, string>;
  declare blobs: Table<BlobRow, string>;
  declare blobRefs: Table<BlobRef, [string, string]>;
  declare list: Table<ConversationRow, string>;
  /** Keys, grants and handles. They are in no document, so in no export, backup or sync. */
  declare device: Table<unknown, string>;

  constructor(name: string) {
    super(name, { chromeTransactionDurability: 'strict', cache: 'disabled' });
    this.version(FORMAT_VERSION).stores({
      updates: '++seq, [doc+seq]',
      docs: 'id, seq',
      blobs: 'hash',
      blobRefs: '[doc+hash], hash',
      list: 'id, updatedAt, workspace, project',
      device: '',
    });
  }

  /** Dexie opens a newer database without complaint, and keeps ten native versions to each of ours. */
  get isNewerFormat(): boolean {
    return Math.floor(this.backendDB().version / 10) > FORMAT_VERSION;
  }

  updatesOf(doc: string, afterSeq = 0): ReturnType<Database['updates']['toCollection']> {
    return this.updates.where('[doc+seq]').between([doc, afterSeq], [doc, Infinity], false, true);
  }

  /** One transaction over everything but the device's own table. */
  write<T>(job: () => Promise<T>): Promise<T> {
    return this.transaction('rw', [this.updates, this.docs, this.blobs, this.blobRefs, this.list], job);
  }
}

/** Dexie reports a full disk as an abort with the real cause inside. */
export function isQuotaError(error: unknown): boolean {
  const { name, inner } = error as { name?: string; inner?: unknown };
  return name === 'QuotaExceededError' || (inner != null && isQuotaError(inner));
}
