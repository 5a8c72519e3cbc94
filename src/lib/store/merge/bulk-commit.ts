import type * as Y from 'yjs';
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { deflate } from '../blobs';
import type { Store } from '../store';
import { mergeDocuments, type MergeBatch, type MergeOutcome } from './merge-documents';

/**
 * Collects the changes that an imported file brings, and writes them in one transaction. Unlike the user's own
 * edits, it is not retried if storage refuses it, so it never holds them up.
 */
export class BulkCommit {
  readonly #batch: MergeBatch = { merges: [], blobs: [], refs: [] };
  readonly #followUps: (() => void)[] = [];

  constructor(private readonly store: Store) {}

  /** Changes a document. If `change` applies a Yjs update from elsewhere, pass that as `update` too. */
  change(id: string, change: (doc: Y.Doc) => void, update?: Uint8Array): void {
    this.#batch.merges.push({ id, revive: false, change, update });
  }

  /** Brings a deleted document back, empty. */
  revive(id: string): void {
    this.#batch.merges.push({ id, revive: true, change: () => undefined });
  }

  /** Adds a document's reference to a blob that is already stored, or is in this commit. */
  share(doc: string, hash: string): void {
    this.#batch.refs.push({ doc, hash });
  }

  async addContent(doc: string, hash: string, content: string | Bytes): Promise<void> {
    const deflated = typeof content === 'string';
    const data = deflated ? await deflate(encodeText(content)) : content;
    this.#batch.blobs.push({ hash, data, deflated });
    this.share(doc, hash);
  }

  /** Runs `followUp` once the commit is on disk. */
  afterWrite(followUp: () => void): void {
    this.#followUps.push(followUp);
  }

  async write(): Promise<Map<string, MergeOutcome>> {
    const outcomes =
      this.#batch.merges.length > 0 ? await mergeDocuments(this.store, this.#batch) : undefined;
    for (const followUp of this.#followUps) followUp();
    return outcomes ?? new Map();
  }
}
