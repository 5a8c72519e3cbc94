import type { InboxEntry, InboxRequest } from '$lib/domain/conversation';
import { newId } from '$lib/domain/ids';
import { withHandle } from '$lib/domain/pool';
import type { RunState, Verdict } from '$lib/domain/run';
import { Signal } from '$lib/domain/signal';
import type { Channel } from '$lib/store/channel';
import type { Store } from '$lib/store/store';
import type { Session, Sessions } from '$lib/workspace/session';

/** What the lock holder is given: a way to show its state, and the user's answers from any tab. */
export interface RunControls {
  show(state: RunState | undefined): void;
  /** Set by the holder while it has something to stop. */
  onStop?: () => void;
  onVerdict?: (approval: string, verdict: Verdict) => void;
  /** Aborted when another tab has taken the conversation over. */
  lost: AbortSignal;
}

type Command =
  { type: 'stop'; id: string } | { type: 'verdict'; id: string; approval: string; verdict: Verdict };
type RunMessage = Command | { type: 'state'; id: string; state?: RunState } | { type: 'hello' };

/** A tab that ignores Stop for this long is frozen, and loses the run. */
const TAKE_OVER_MS = 4000;

/** One tab runs a conversation and any tab may ask: requests go in its inbox, which the holder of its lock drains. */
export class Runs {
  /** By conversation, for the runs of every tab. */
  readonly states = new Signal<ReadonlyMap<string, RunState>>(new Map());
  readonly #held = new Map<string, RunControls>();
  readonly #waiting = new Map<string, Promise<void>>();
  readonly #watched = new Set<string>();
  readonly #takeOvers = new Map<string, ReturnType<typeof setTimeout>>();
  readonly #channel: Channel<RunMessage>;
  readonly #store: Store;
  readonly #sessions: Sessions;
  readonly #drain: (session: Session, controls: RunControls) => Promise<void>;

  constructor(
    store: Store,
    sessions: Sessions,
    drain: (session: Session, controls: RunControls) => Promise<void>,
  ) {
    this.#store = store;
    this.#sessions = sessions;
    this.#drain = drain;
    this.#channel = store.channel('runs');
    this.#channel.listen((message) => this.#hear(message));
    this.#channel.post({ type: 'hello' });
  }

  /** Resolves when the request, and all that was queued with it, has been dealt with. */
  request({ id, conversation }: Session, request: InboxRequest): Promise<void> {
    const time = Math.max(Date.now(), (conversation.inbox.value.at(-1)?.time ?? 0) + 1);
    const entry: InboxEntry = { ...request, id: newId(), time, device: this.#store.deviceId };
    conversation.doc.transact(() => {
      conversation.begin();
      conversation.inbox.put(entry);
      if (request.after !== undefined) conversation.meta.update({ head: request.after ?? undefined });
    });
    return this.#wake(id);
  }

  /** Picks up what a closed tab left: a reply that was cut short, or messages that were still queued. */
  recover({ id, conversation }: Session): void {
    const leftovers = [...conversation.streams.value, ...conversation.inbox.value];
    if (leftovers.some(({ device }) => device === this.#store.deviceId)) void this.#wake(id);
  }

  stop(id: string): void {
    this.#send({ type: 'stop', id });
    if (this.#held.has(id) || !this.states.value.has(id) || this.#takeOvers.has(id)) return;
    this.#takeOvers.set(
      id,
      setTimeout(() => void this.#hold(id, { steal: true }), TAKE_OVER_MS),
    );
  }

  answer(id: string, approval: string, verdict: Verdict): void {
    this.#send({ type: 'verdict', id, approval, verdict });
  }

  #wake(id: string): Promise<void> {
    const waiting = this.#waiting.get(id) ?? this.#hold(id, {});
    this.#waiting.set(id, waiting);
    return waiting;
  }

  #hold(id: string, options: LockOptions): Promise<void> {
    const lost = new AbortController();
    const controls: RunControls = { lost: lost.signal, show: (state) => this.#publish(id, state) };
    return withHandle(this.#sessions.open(id), (session) =>
      navigator.locks.request(this.#lockName(id), options, async () => {
        this.#waiting.delete(id);
        this.#held.set(id, controls);
        try {
          await this.#drain(session, controls);
        } finally {
          if (this.#held.get(id) === controls) this.#held.delete(id);
          if (!lost.signal.aborted) controls.show(undefined);
        }
      }),
    ).catch((error: unknown) => {
      if ((error as Error).name !== 'AbortError') throw error;
      lost.abort();
    });
  }

  /** The lock frees when its holder's tab closes, which is the only sign of that. */
  #watch(id: string): void {
    if (this.#watched.has(id)) return;
    this.#watched.add(id);
    const freed = (): void => {
      this.#watched.delete(id);
      if (this.states.value.has(id)) void this.#wake(id);
    };
    void navigator.locks.request(this.#lockName(id), freed);
  }

  #lockName(id: string): string {
    return `${this.#store.db.name}/run/${id}`;
  }

  #publish(id: string, state: RunState | undefined): void {
    this.#setState(id, state);
    this.#channel.post({ type: 'state', id, state });
  }

  #setState(id: string, state: RunState | undefined): void {
    clearTimeout(this.#takeOvers.get(id));
    this.#takeOvers.delete(id);
    const states = new Map(this.states.value);
    if (state) states.set(id, state);
    else if (!states.delete(id)) return;
    this.states.set(states);
  }

  #send(command: Command): void {
    if (this.#held.has(command.id)) this.#hear(command);
    else this.#channel.post(command);
  }

  #hear(message: RunMessage): void {
    if (message.type === 'hello') {
      for (const id of this.#held.keys()) this.#publish(id, this.states.value.get(id));
    } else if (message.type === 'stop') {
      this.#held.get(message.id)?.onStop?.();
    } else if (message.type === 'verdict') {
      this.#held.get(message.id)?.onVerdict?.(message.approval, message.verdict);
    } else if (!this.#held.has(message.id)) {
      this.#setState(message.id, message.state);
      if (message.state) this.#watch(message.id);
    }
  }
}
