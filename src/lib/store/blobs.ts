import type { Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import type { BlobRef, BlobRow, Database } from './database';

export interface UnsavedBlob extends BlobRef {
  /** Missing when the document only shares a blob that is already stored. */
  row?: BlobRow;
}

async function pipe(bytes: Bytes, through: CompressionStream | DecompressionStream): Promise<Bytes> {
  // A `Blob` gives the page turns between its chunks, but making one costs more than a small file's whole job.
  const source = bytes.length > SLICE_BYTES ? new Blob([bytes]).stream() : inSlices(bytes);
  return new Uint8Array(await new Response(source.pipeThrough(through)).arrayBuffer());
}

export function deflate(bytes: Bytes): Promise<Bytes> {
  return pipe(bytes, new CompressionStream('deflate'));
}

export function inflate(bytes: Bytes): Promise<Bytes> {
  return pipe(bytes, new DecompressionStream('deflate'));
}

/** Content in the form in which it is stored. A worker can make it, which spares the page that work. */
export async function packBlob(content: Bytes | string): Promise<BlobRow> {
  const isText = typeof content === 'string';
  const bytes = isText ? encodeText(content) : content;
  return packHashed(bytes, await sha256(bytes), isText);
}

/** Like `packBlob`, for a caller that has already encoded and hashed the content. */
export async function packHashed(bytes: Bytes, hash: string, isText: boolean): Promise<BlobRow> {
  return { hash, data: isText ? await deflate(bytes) : bytes, deflated: isText };
}

async function bytesOf(row: BlobRow | undefined): Promise<Bytes> {
  if (!row) throw new Error('This content is not stored on this device.');
  return row.deflated ? inflate(row.data) : row.data;
}

/** Small enough that inflating one slice is a short task, even at deflate's greatest ratio. */
const SLICE_BYTES = 16 * 1024;

function inSlices(bytes: Bytes): ReadableStream<Bytes> {
  let at = 0;
  return new ReadableStream({
    pull(stream) {
      if (at < bytes.length) stream.enqueue(bytes.slice(at, (at += SLICE_BYTES)));
      else stream.close();
    },
  });
}

function decode(bytes: Bytes): string {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}

/** The text in a stored row. A worker can read it, which spares the page that work. */
export async function unpackText(row: BlobRow | undefined): Promise<string> {
  return decode(await bytesOf(row));
}

/** The key of the row that holds what was worked out from a blob (derived.ts). */
export function derivedKeyOf(hash: string): string {
  return `derived/${hash}`;
}

/** Stores file contents by their SHA-256 hash. A blob is committed no later than the update that refers to it. */
export class Blobs {
  readonly unsaved: UnsavedBlob[] = [];
  /** Downloads a blob that is not on this device. It is set while sync is on. */
  fetch: ((hash: string) => Promise<BlobRow | undefined>) | undefined;
  /** False while sync is off, when there is no use in looking for missing blobs. */
  canFetch = (): Promise<boolean> => Promise.resolve(true);
  /**
   * Each open workspace adds a function that finds the text of a revision which is stored as a patch, and so has no
   * blob.
   */
  readonly patched = new Set<(hash: string) => Promise<string> | undefined>();
  /** The rows in `unsaved`, by hash. */
  readonly #unsavedRows = new Map<string, BlobRow>();
  readonly #db: Database;
  readonly #onChange: () => void;

  constructor(db: Database, onChange: () => void) {
    this.#db = db;
    this.#onChange = onChange;
  }

  /** Stores content on behalf of a document, and returns its hash. Text is deflated. */
  async put(doc: string, content: Bytes | string): Promise<string> {
    const row = await packBlob(content);
    this.putPacked(doc, row);
    return row.hash;
  }

  /** Like `put`, for content that `packBlob` has already hashed and deflated. */
  putPacked(doc: string, row: BlobRow): void {
    this.unsaved.push({ doc, hash: row.hash, row });
    this.#unsavedRows.set(row.hash, row);
    this.#onChange();
  }

  /** Adds a reference from a document to a blob that is already stored. */
  share(doc: string, hash: string): void {
    this.unsaved.push({ doc, hash });
    this.#onChange();
  }

  /** Takes the first of the unsaved blobs out of the queue, once they are committed. */
  markSaved(count: number): void {
    this.unsaved.splice(0, count);
    this.#unsavedRows.clear();
    for (const { row } of this.unsaved) if (row) this.#unsavedRows.set(row.hash, row);
  }

  /** The content as it is stored, if this device has it. */
  async row(hash: string): Promise<BlobRow | undefined> {
    return this.#unsavedRows.get(hash) ?? this.#db.blobs.get(hash);
  }

  /** Like `row`, for several contents in one transaction. */
  async rows(hashes: string[]): Promise<(BlobRow | undefined)[]> {
    const unsaved = hashes.map((hash) => this.#unsavedRows.get(hash));
    return (await this.#db.blobs.bulkGet(hashes)).map((row, at) => row ?? unsaved[at]);
  }

  /** Like `row`, but fetches what has not been synced to this device yet. */
  async obtain(hash: string): Promise<BlobRow | undefined> {
    return (await this.row(hash)) ?? this.fetch?.(hash);
  }

  /** Like `share`, but first makes a blob if the content is stored only as a patch. */
  async keep(doc: string, hash: string): Promise<void> {
    const text = (await this.row(hash)) ? undefined : await this.#patchedText(hash);
    if (text === undefined) this.share(doc, hash);
    else await this.put(doc, text);
  }

  async get(hash: string): Promise<Bytes> {
    const content = await this.#find(hash);
    return typeof content === 'string' ? encodeText(content) : content;
  }

  /** Like `get`, but inflates only as much as is read. The chunks are copies, which the reader may transfer. */
  async stream(hash: string): Promise<ReadableStream<Bytes>> {
    const row = await this.row(hash);
    const slices = inSlices(row?.data ?? (await this.get(hash)));
    return row?.deflated ? slices.pipeThrough(new DecompressionStream('deflate')) : slices;
  }

  async text(hash: string): Promise<string> {
    const content = await this.#find(hash);
    return typeof content === 'string' ? content : decode(content);
  }

  /** Like `text`, but does not look among patches. */
  async storedText(hash: string): Promise<string> {
    return unpackText(await this.obtain(hash));
  }

  async #find(hash: string): Promise<Bytes | string> {
    const row = await this.row(hash);
    return row ? bytesOf(row) : (this.#patchedText(hash) ?? bytesOf(await this.fetch?.(hash)));
  }

  #patchedText(hash: string): Promise<string> | undefined {
    for (const find of this.patched) {
      const text = find(hash);
      if (text) return text;
    }
    return undefined;
  }

  /** Removes a document's references to the given blobs, or to all, and deletes the blobs that are left without any. */
  release(doc: string, hashes?: string[]): Promise<void> {
    const { blobs, blobRefs } = this.#db;
    return this.#db.write(async () => {
      const refs =
        hashes?.map((hash): [string, string] => [doc, hash]) ?? (await this.#db.refsOf(doc).primaryKeys());
      await blobRefs.bulkDelete(refs);
      const users = await Promise.all(refs.map(([, hash]) => blobRefs.where({ hash }).count()));
      const unused = refs.filter((_, index) => users[index] === 0);
      await blobs.bulkDelete(unused.flatMap(([, hash]) => [hash, derivedKeyOf(hash)]));
    });
  }
}
