import type * as Y from 'yjs';
import { newId } from '$lib/base/ids';
import { Computed } from '$lib/base/signal';
import {
  titleOf,
  type ConversationMeta,
  type InboxEntry,
  type Spend,
} from '$lib/domain/conversation/conversation';
import { EventTree } from '$lib/domain/conversation/event-tree';
import type { ConversationEvent, NewEvent } from '$lib/domain/conversation/events';
import { Fields, jsonCopy, Records } from '../records/views';
import { Streams } from './streams';

const views = new WeakMap<Y.Doc, Conversation>();

/** A conversation document. Any tab may change `meta` and `inbox`; only the tab that runs it appends events. */
export class Conversation {
  readonly meta: Fields<ConversationMeta>;
  readonly inbox: Records<InboxEntry>;
  readonly spend: Records<Spend>;
  readonly streams: Streams;
  readonly tree = new EventTree();
  /** The events that the user sees, from the root to the tip of the chosen branch. */
  readonly path = new Computed(() => this.#viewedPath());
  readonly #events: Y.Map<ConversationEvent>;

  static of(doc: Y.Doc): Conversation {
    const view = views.get(doc) ?? new Conversation(doc);
    views.set(doc, view);
    return view;
  }

  private constructor(readonly doc: Y.Doc) {
    this.meta = new Fields<ConversationMeta>(doc, 'meta', {});
    this.inbox = new Records(doc.getMap<InboxEntry>('inbox'), (a, b) => a.time - b.time);
    this.spend = new Records(doc.getMap<Spend>('spend'), (a, b) => a.time - b.time);
    this.streams = new Streams(doc);
    this.#events = doc.getMap('events');
    this.#events.forEach((event) => this.tree.add(event));
    this.#events.observe(({ keysChanged }) => {
      for (const id of keysChanged as Set<string>) {
        const event = this.#events.get(id);
        if (event) this.tree.add(event);
        else this.tree.remove(id);
      }
    });
    doc.on('afterTransaction', ({ changed }) => {
      const keysOf = (name: string): Set<string | null> | undefined =>
        changed.get(doc.share.get(name) as never);
      if (keysOf('events') || keysOf('streams') || keysOf('meta')?.has('head')) this.path.invalidate();
    });
  }

  get title(): string {
    return titleOf(this.meta.value, this.path.value);
  }

  /** Starts the conversation, which puts it in the list. */
  begin(): void {
    if (this.meta.value.createdAt === undefined) this.meta.update({ createdAt: Date.now(), readAt: 0 });
  }

  append(parent: string | null, newEvent: NewEvent, id = newId(), time = this.nextTime()): ConversationEvent {
    const event = jsonCopy({ ...newEvent, id, parent, time });
    this.#events.set(id, event);
    return event;
  }

  /** Adds events that already have ids, parents and times, as for a branch or an import. */
  insert(events: Iterable<ConversationEvent>): void {
    this.doc.transact(() => {
      for (const event of events) this.#events.set(event.id, event);
    });
  }

  remove(ids: string[]): void {
    this.doc.transact(() => ids.forEach((id) => this.#events.delete(id)));
  }

  /**
   * A time for a new event. It is later than all others even if the clock went back, so that the new event sorts last.
   */
  nextTime(): number {
    return Math.max(Date.now(), (this.tree.newestLeaf()?.time ?? 0) + 1);
  }

  /** A reply that is still streaming counts as a leaf, so regenerating hides the old version at once. */
  #viewedPath(): ConversationEvent[] {
    const head = this.tree.get(this.meta.value.head ?? '');
    const leaf = this.tree.newestLeaf(head?.id);
    for (const { parent, time } of this.streams.value) {
      const path = this.tree.pathTo(parent);
      if (time > (leaf?.time ?? 0) && (!head || path.includes(head))) return path;
    }
    return this.tree.pathTo(leaf?.id ?? null);
  }
}
