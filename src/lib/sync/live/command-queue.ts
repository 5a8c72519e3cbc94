import type { SeenHead } from '../vault/heads';
import type { Presence, RemoteCommand, StampedCommand } from './presence';

/** How long a sender keeps a command in its head, or keeps trying to put it there. */
export const COMMAND_LIFETIME_MS = 60_000;
/** An older command is ignored. This allows for a stamp that is one heartbeat old, and for the receiver's next poll. */
const MAX_COMMAND_AGE_MS = 3 * 60_000;

type Heads = ReadonlyMap<string, SeenHead<Presence>>;

/** Commands to and from other devices. Each is delivered at most once, only to its session, and only while it is recent. */
export class CommandQueue {
  #outgoing: { command: RemoteCommand; addedAt: number; stamped?: StampedCommand }[] = [];
  /** The stamped time of each command that has been delivered, by its id. */
  readonly #delivered = new Map<string, number>();

  add(command: RemoteCommand): void {
    this.#outgoing.push({ command, addedAt: Date.now() });
  }

  /** The commands to publish in this device's head. */
  outgoing(heads: Heads): StampedCommand[] {
    this.#outgoing = this.#outgoing.filter(({ addedAt }) => Date.now() - addedAt < COMMAND_LIFETIME_MS);
    return this.#outgoing.flatMap((entry) => {
      const head = heads.get(entry.command.to)?.head;
      entry.stamped ??= head && { ...entry.command, session: head.session, time: head.time };
      return entry.stamped ?? [];
    });
  }

  /** The commands to handle now, in the order in which each device sent them. */
  incoming(heads: Heads, ownSession: string): RemoteCommand[] {
    const isRecent = (time: number): boolean => Math.abs(Date.now() - time) < MAX_COMMAND_AGE_MS;
    for (const [id, time] of this.#delivered) if (!isRecent(time)) this.#delivered.delete(id);
    const due = [...heads.values()]
      .flatMap(({ head }) => head?.presence.orders ?? [])
      .filter(
        ({ id, session, time }) => session === ownSession && isRecent(time) && !this.#delivered.has(id),
      );
    for (const { id, time } of due) this.#delivered.set(id, time);
    return due;
  }
}
