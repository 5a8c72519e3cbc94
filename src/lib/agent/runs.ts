import { isAbort } from '$lib/base/errors';
import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { Signal, until } from '$lib/base/signal';
import type { InboxEntry, InboxRequest } from '$lib/domain/conversation/conversation';
import type { RunCommand, RunState, ApprovalAnswer } from '$lib/domain/run';
import type { Channel } from '$lib/store/channel';
import type { Store } from '$lib/store/store';
import type { Session, Sessions } from '$lib/workspace/session';

/** What the tab that runs a conversation is given, to show its state and to hear the user's commands from any tab. */
export interface RunControls {
  show(state: RunState | undefined): void;
  /** Set by the holder while it has something to stop. */
  onStop?: () => void;
  onVerdict?: (approval: string, verdict: ApprovalAnswer) => void;
  /** Aborted when another tab has taken the conversation over. */
  lost: AbortSignal;
}

type RunMessage = RunCommand | { type: 'state'; id: string; state?: RunState } | { type: 'hello' };

/** A tab that ignores Stop for this long is frozen, and loses the run. */
const TAKE_OVER_MS = 4000;

/** One tab runs a conversation and any tab may ask: requests go in its inbox, which the holder of its lock drains. */
export class Runs {
  /** By conversation, for the runs of every tab and every paired device. */
  readonly states = new Signal<ReadonlyMap<string, RunState>>(new Map());
  /** The same, but only for the runs in this device's tabs. */
  readonly here = new Signal<ReadonlyMap<string, RunState>>(new Map());
  readonly #elsewhere = new Signal<ReadonlyMap<string, RunState>>(new Map());
  #relay: ((command: RunCommand) => void) | undefined;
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
    const viewed = conversation.path.value.at(-1)?.id;
    const entry: InboxEntry = { ...request, id: newId(), time, device: this.#store.deviceId, viewed };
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
    this.send({ type: 'stop', id });
    if (this.#held.has(id) || !this.here.value.has(id) || this.#takeOvers.has(id)) return;
    this.#takeOvers.set(
      id,
      setTimeout(() => void this.#hold(id, { steal: true }), TAKE_OVER_MS),
    );
  }

  answer(id: string, approval: string, verdict: ApprovalAnswer): void {
    this.send({ type: 'verdict', id, approval, verdict });
  }

  send(command: RunCommand): void {
    if (this.#held.has(command.id)) this.#hear(command);
    else this.#channel.post(command);
    if (!this.here.value.has(command.id)) this.#relay?.(command);
  }

  /** Shows the runs of other devices. `relay` sends a command, such as Stop, to them. */
  showElsewhere(states: ReadonlyMap<string, RunState>, relay: (command: RunCommand) => void): void {
    this.#relay = relay;
    if (JSON.stringify([...states]) === JSON.stringify([...this.#elsewhere.value])) return;
    this.#elsewhere.set(states);
    this.#combine();
  }

  #wake(id: string): Promise<void> {
    const waiting = this.#waiting.get(id) ?? this.#hold(id, {});
    this.#waiting.set(id, waiting);
    return waiting;
  }

  #hold(id: string, options: LockOptions): Promise<void> {
    const lost = new AbortController();
    const controls: RunControls = { lost: lost.signal, show: (state) => this.#publish(id, state) };
    return withHandle(this.#sessions.open(id), async (session) => {
      // Going on while another device does would fork the conversation.
      if (!options.steal) await until(this.#elsewhere, (states) => !states.has(id));
      await navigator.locks.request(this.#lockName(id), options, async () => {
        this.#waiting.delete(id);
        this.#held.set(id, controls);
        try {
          await this.#drain(session, controls);
        } finally {
          if (this.#held.get(id) === controls) this.#held.delete(id);
          if (!lost.signal.aborted) controls.show(undefined);
        }
      });
    }).catch((error: unknown) => {
      if (!isAbort(error)) throw error;
      lost.abort();
    });
  }

  /** Takes over a run whose tab has closed. The only sign of that is that its lock comes free. */
  #watch(id: string): void {
    if (this.#watched.has(id)) return;
    this.#watched.add(id);
    const freed = (): void => {
      this.#watched.delete(id);
      if (this.here.value.has(id)) void this.#wake(id);
    };
    void navigator.locks.request(this.#lockName(id), freed);
  }

  #lockName(id: string): string {
    return this.#store.lockName(`run/${id}`);
  }

  #publish(id: string, state: RunState | undefined): void {
    this.#setState(id, state);
    this.#channel.post({ type: 'state', id, state });
  }

  #setState(id: string, state: RunState | undefined): void {
    clearTimeout(this.#takeOvers.get(id));
    this.#takeOvers.delete(id);
    const states = new Map(this.here.value);
    if (state) states.set(id, state);
    else if (!states.delete(id)) return;
    this.here.set(states);
    this.#combine();
  }

  #combine(): void {
    this.states.set(new Map([...this.#elsewhere.value, ...this.here.value]));
  }

  #hear(message: RunMessage): void {
    if (message.type === 'hello') {
      for (const id of this.#held.keys()) this.#publish(id, this.here.value.get(id));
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
