import type { Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import type { Redactor } from '$lib/domain/secrets/redaction';
import { inflate } from '$lib/store/blobs';
import type { BlobRow } from '$lib/store/database';

export interface BlobIo {
  /** Returns undefined for a blob that is not available. */
  read(hash: string): Promise<BlobRow | undefined>;
  write(hash: string, bytes: Bytes, isText: boolean): Promise<void> | void;
}

/** Copies blobs to an export with their secrets blanked out. Each blob is written once. */
export class RedactedBlobs {
  /** The new hash of each blob that had a secret blanked out, by its old hash. */
  readonly hashes = new Map<string, string>();
  readonly #clean = new Set<string>();
  readonly #written = new Set<string>();

  constructor(
    readonly redactor: Redactor,
    private readonly target: BlobIo,
  ) {}

  hashOf(hash: string): string {
    return this.hashes.get(hash) ?? hash;
  }

  /** A blob's text as it is stored, secrets included. */
  async text(hash: string): Promise<string | undefined> {
    const content = await this.#read(hash);
    return content && new TextDecoder('utf-8', { ignoreBOM: true }).decode(content.bytes);
  }

  async holdsSecret(hash: string): Promise<boolean> {
    if (!this.#clean.has(hash) && !this.hashes.has(hash)) await this.#redact(hash);
    return this.hashes.has(hash);
  }

  /** Writes a blob, and returns its hash after redaction. Returns undefined if the blob is not available. */
  async add(hash: string): Promise<string | undefined> {
    if (this.#written.has(this.hashOf(hash))) return this.hashOf(hash);
    const content = await this.#redact(hash);
    return content && this.#write(this.hashOf(hash), content.bytes, content.isText);
  }

  /** Writes a text that is in no stored blob, and returns its hash after redaction. */
  async addNew(text: Bytes): Promise<string> {
    const bytes = this.redactor.bytes(text);
    return this.#write(await sha256(bytes), bytes, true);
  }

  async #read(hash: string): Promise<{ bytes: Bytes; isText: boolean } | undefined> {
    const row = await this.target.read(hash);
    return row && { bytes: row.deflated ? await inflate(row.data) : row.data, isText: row.deflated };
  }

  async #redact(hash: string): Promise<{ bytes: Bytes; isText: boolean } | undefined> {
    const content = await this.#read(hash);
    if (!content || this.#clean.has(hash)) return content;
    const bytes = this.redactor.bytes(content.bytes);
    if (bytes === content.bytes) this.#clean.add(hash);
    else this.hashes.set(hash, await sha256(bytes));
    return { ...content, bytes };
  }

  async #write(hash: string, bytes: Bytes, isText: boolean): Promise<string> {
    if (!this.#written.has(hash)) await this.target.write(hash, bytes, isText);
    this.#written.add(hash);
    return hash;
  }
}
