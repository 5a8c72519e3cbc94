import type { ConversationEvent } from './events';

function byAge(a: ConversationEvent, b: ConversationEvent): number {
  return a.time - b.time || (a.id < b.id ? -1 : 1);
}

/** A conversation's events, indexed by parent. They may be added in any order. */
export class EventTree {
  readonly #events = new Map<string, ConversationEvent>();
  readonly #children = new Map<string | null, ConversationEvent[]>();

  get size(): number {
    return this.#events.size;
  }

  get(id: string): ConversationEvent | undefined {
    return this.#events.get(id);
  }

  /** Every event on every branch, oldest first. */
  all(): ConversationEvent[] {
    return [...this.#events.values()].sort(byAge);
  }

  /** The events of one kind on every branch, oldest first. */
  ofKind<Kind extends ConversationEvent['kind']>(kind: Kind): Extract<ConversationEvent, { kind: Kind }>[] {
    return [...this.#events.values()]
      .filter((event): event is Extract<ConversationEvent, { kind: Kind }> => event.kind === kind)
      .sort(byAge);
  }

  /** Oldest first. */
  childrenOf(parent: string | null): readonly ConversationEvent[] {
    return this.#children.get(parent) ?? [];
  }

  add(event: ConversationEvent): void {
    this.remove(event.id);
    this.#events.set(event.id, event);
    this.#children.set(event.parent, [...this.childrenOf(event.parent), event].sort(byAge));
  }

  remove(id: string): void {
    const event = this.#events.get(id);
    if (!event) return;
    this.#events.delete(id);
    this.#children.set(
      event.parent,
      this.childrenOf(event.parent).filter((sibling) => sibling !== event),
    );
  }

  /** The events from the root down to this one. */
  pathTo(id: string | null): ConversationEvent[] {
    const path: ConversationEvent[] = [];
    // The bound ends the walk if a damaged log names its own descendant as a parent.
    for (
      let event = this.get(id ?? '');
      event && path.length < this.size;
      event = this.get(event.parent ?? '')
    ) {
      path.push(event);
    }
    return path.reverse();
  }

  /** The newest leaf at or below an event. With no such event, the newest of all. */
  newestLeaf(below?: string): ConversationEvent | undefined {
    const start = this.get(below ?? '');
    const candidates = start ? new Set([start]) : undefined;
    let newest: ConversationEvent | undefined;
    for (const event of candidates ?? this.#events.values()) {
      const children = this.childrenOf(event.id);
      for (const child of children) candidates?.add(child);
      if (children.length === 0 && (!newest || byAge(event, newest) > 0)) newest = event;
    }
    return newest;
  }
}
