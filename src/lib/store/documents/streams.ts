import * as Y from 'yjs';
import { Computed } from '$lib/base/signal';
import type { StreamingReply } from '$lib/domain/conversation/conversation';
import { jsonCopy } from '../records/views';

/** The Yjs transaction origin for frequent small changes. The store batches these and does not commit each at once. */
export const STREAMING = Symbol('streaming');

type StreamStart = Omit<StreamingReply, 'text' | 'reasoning'>;

/** Replies being streamed. Appending to Y.Text stores only the new characters, however long the reply is. */
export class Streams extends Computed<StreamingReply[]> {
  readonly #doc: Y.Doc;
  readonly #map: Y.Map<Y.Map<unknown>>;

  constructor(doc: Y.Doc) {
    const map = doc.getMap<Y.Map<unknown>>('streams');
    super(() => [...map.values()].map((stream) => stream.toJSON() as StreamingReply));
    this.#doc = doc;
    this.#map = map;
    map.observeDeep(() => this.invalidate());
  }

  start(start: StreamStart): void {
    const fields = { ...jsonCopy(start), text: new Y.Text(), reasoning: new Y.Text() };
    this.#map.set(start.id, new Y.Map(Object.entries(fields)));
  }

  /** Stores what has been added to the reply. A part that got shorter is replaced. */
  write(id: string, reply: Pick<StreamingReply, 'text' | 'reasoning'>): void {
    this.#doc.transact(() => {
      for (const part of ['text', 'reasoning'] as const) {
        const stored = this.#map.get(id)?.get(part) as Y.Text | undefined;
        if (!stored) continue;
        if (reply[part].length < stored.length) stored.delete(0, stored.length);
        // Half a surrogate pair would be stored as a replacement character, so it waits for its other half.
        stored.insert(stored.length, reply[part].slice(stored.length).replace(/[\ud800-\udbff]$/, ''));
      }
    }, STREAMING);
  }

  end(id: string): void {
    this.#map.delete(id);
  }
}
