import Dexie, { type EntityTable, type Table } from 'dexie';
import type { Bytes } from '$lib/base/bytes';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { workspaceIdOf } from './documents/document-ids';

export const FORMAT_VERSION = 2;
export const NEWER_FORMAT_MESSAGE = 'A newer version of Easel has opened your data. Reload to go on.';

/** One Yjs update. A document's updates are its log. `seq` counts up across all documents. */
export interface UpdateRow {
  seq: number;
  doc: string;
  data: Uint8Array;
}

/**
 * A document's entry in the catalog. It stays after a deletion, so that a late write cannot bring the document back.
 */
export interface DocRow {
  id: string;
  /** The sequence number of the document's last commit. */
  seq: number;
  /** Goes up by one each time the document is restored after a deletion. */
  generation: number;
  deleted: boolean;
}

export interface BlobRow {
  hash: string;
  data: Bytes;
  deflated: boolean;
}

/** Records that a document refers to a blob. A blob is kept for as long as it has a reference. */
export interface BlobRef {
  doc: string;
  hash: string;
  /** The sync bucket has the content for this document. */
  synced?: boolean;
}

/** State vectors by document: what a device had of those that it deleted. */
export type Seen = Record<string, Uint8Array>;

/** What the sync bucket has of a document. */
export interface SyncedDoc {
  id: string;
  /** Added to this device's count of deletions, it gives the generation that all devices share. */
  offset: number;
  /** The shared generation that the rest is true of. */
  generation: number;
  /** The bucket has the log up to here. */
  seq: number;
  /** The Yjs state vector of what the bucket has. */
  vector?: Uint8Array;
  /** What `vector` had reached when it was cleared, for the document to be sent again. */
  forgotten?: Uint8Array;
  /** The Yjs clients that are known to have written on other devices. */
  others?: number[];
  /** What the device that deleted the last generation had of it. */
  seen?: Seen;
  /** Changes that arrived ahead of one that they build on. `waiting` indexes them. */
  held?: Uint8Array;
  waiting?: 1;
  /** Everything that arrives is held, and nothing is sent, until the device has compared its own with the bucket's. */
  joining?: true;
}

/** An object in the sync bucket that this device has read or written. */
export interface SyncedBatch {
  name: string;
  size: number;
  /** The lowest generation that it holds of each owner. */
  owners: [string, number][];
  covers: string[];
  /** The kinds of entry and the fields in it that a later release added, and will want to read. */
  unread?: string[];
  /** What is to be done with it once this device has sent all that it has. A covered one is then deleted. */
  fate?: 'cover' | 'delete';
}

export class Database extends Dexie {
  declare updates: EntityTable<UpdateRow, 'seq'>;
  declare docs: Table<DocRow, string>;
  declare blobs: Table<BlobRow, string>;
  declare blobRefs: Table<BlobRef, [string, string]>;
  declare list: Table<ConversationRow, string>;
  declare syncedDocs: Table<SyncedDoc, string>;
  declare syncedBatches: Table<SyncedBatch, string>;
  /** Values for this device alone, such as keys, consents and folder handles. They are never exported or synced. */
  declare device: Table<unknown, string>;

  constructor(name: string) {
    super(name, { chromeTransactionDurability: 'strict', cache: 'disabled' });
    this.version(FORMAT_VERSION).stores({
      updates: '++seq, [doc+seq]',
      docs: 'id, seq',
      blobs: 'hash',
      blobRefs: '[doc+hash], hash',
      list: 'id, updatedAt, workspace, project',
      syncedDocs: 'id, generation, waiting',
      syncedBatches: 'name, size, fate',
      device: '',
    });
  }

  /** Whether a later release has upgraded the database. Dexie opens such a database without an error. */
  get isNewerFormat(): boolean {
    return formatOf(this.backendDB().version) > FORMAT_VERSION;
  }

  updatesOf(doc: string, afterSeq = 0): ReturnType<Database['updates']['toCollection']> {
    return this.updates.where('[doc+seq]').between([doc, afterSeq], [doc, Infinity], false, true);
  }

  refsOf(doc: string): ReturnType<Database['blobRefs']['toCollection']> {
    return this.blobRefs.where('[doc+hash]').between([doc, ''], [doc, '\uffff']);
  }

  /** Runs the job in one transaction over every table except `device`. */
  write<T>(job: () => Promise<T>): Promise<T> {
    return this.transaction(
      'rw',
      this.tables.filter(({ name }) => name !== 'device'),
      async () => {
        // Dexie opens the database again by itself after another tab has upgraded it.
        if (this.isNewerFormat) throw new Error(NEWER_FORMAT_MESSAGE);
        return await job();
      },
    );
  }
}

/**
 * Whether a document must have rows in the log. A restored workspace may have none, because sync clears its deleted
 * mark without writing an update.
 */
export function shouldHaveRows({ id, generation, deleted }: DocRow): boolean {
  return !deleted && (generation === 0 || workspaceIdOf(id) === undefined);
}

/** Checks the format without opening the database, since opening would upgrade it. */
export async function isOlderFormat(name: string): Promise<boolean> {
  const version = (await indexedDB.databases()).find((each) => each.name === name)?.version;
  return version !== undefined && formatOf(version) < FORMAT_VERSION;
}

/** Dexie multiplies our version number by ten for IndexedDB. */
function formatOf(nativeVersion: number): number {
  return Math.floor(nativeVersion / 10);
}

/** Dexie reports a full disk as an abort with the real cause inside. */
export function isQuotaError(error: unknown): boolean {
  const { name, inner } = error as { name?: string; inner?: unknown };
  return name === 'QuotaExceededError' || (inner != null && isQuotaError(inner));
}
