import type * as Y from 'yjs';
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { deflate } from './blobs';
import type { Store } from './store';
import { mergeDocuments, type MergeBatch, type MergeOutcome } from './whole-documents';

/** One commit of what a file brings. If storage refuses it, it is dropped, so it never holds up the user's own work. */
export class BulkCommit {
  readonly #batch: MergeBatch = { merges: [], blobs: [], refs: [] };
  readonly #followUps: (() => void)[] = [];

  constructor(private readonly store: Store) {}

  /** `update` is the one from elsewhere that `change` applies, if any. */
  change(id: string, change: (doc: Y.Doc) => void, update?: Uint8Array): void {
    this.#batch.merges.push({ id, revive: false, change, update });
  }

  /** Brings a deleted document back, empty. */
  revive(id: string): void {
    this.#batch.merges.push({ id, revive: true, change: () => undefined });
  }

  /** Keeps a content that is stored, or is in this commit, for one more document. */
  share(doc: string, hash: string): void {
    this.#batch.refs.push({ doc, hash });
  }

  async addContent(doc: string, hash: string, content: string | Bytes): Promise<void> {
    const deflated = typeof content === 'string';
    const data = deflated ? await deflate(encodeText(content)) : content;
    this.#batch.blobs.push({ hash, data, deflated });
    this.share(doc, hash);
  }

  /** For what may be reported only once it is on disk. */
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
