import type { SeenHead } from '../vault/heads';
import type { Order, Presence, StampedOrder } from './presence';

/** How long a sender keeps an order in its head, and keeps trying to put it there. */
export const ORDER_LIFE_MS = 60_000;
/** The head that an order names may be a heartbeat old when it is sent, and may then wait for a poll. */
const OBEYED_WITHIN_MS = 3 * 60_000;

type Heads = ReadonlyMap<string, SeenHead<Presence>>;

/** Orders to and from other devices. Each is obeyed once at most, by the session that it was meant for, while it is fresh. */
export class Orders {
  #outgoing: { order: Order; placed: number; stamped?: StampedOrder }[] = [];
  readonly #obeyed = new Map<string, number>();

  add(order: Order): void {
    this.#outgoing.push({ order, placed: Date.now() });
  }

  /** The orders for this device's head. */
  outgoing(heads: Heads): StampedOrder[] {
    this.#outgoing = this.#outgoing.filter(({ placed }) => Date.now() - placed < ORDER_LIFE_MS);
    return this.#outgoing.flatMap((entry) => {
      const head = heads.get(entry.order.to)?.head;
      entry.stamped ??= head && { ...entry.order, session: head.session, time: head.time };
      return entry.stamped ?? [];
    });
  }

  /** The orders to obey now, in the order in which each device gave them. */
  incoming(heads: Heads, ownSession: string): Order[] {
    const isFresh = (time: number): boolean => Math.abs(Date.now() - time) < OBEYED_WITHIN_MS;
    for (const [id, time] of this.#obeyed) if (!isFresh(time)) this.#obeyed.delete(id);
    const due = [...heads.values()]
      .flatMap(({ head }) => head?.presence.orders ?? [])
      .filter(({ id, session, time }) => session === ownSession && isFresh(time) && !this.#obeyed.has(id));
    for (const { id, time } of due) this.#obeyed.set(id, time);
    return due;
  }
}
