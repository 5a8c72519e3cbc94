import { delay, Queue } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { Signal, until } from '$lib/base/signal';
import { CorsError } from '../backends/s3/errors';
import type { Device, Host, Order, Presence } from '../live/presence';
import type { SyncConfig } from '../membership/config';
import { SettingsChanged, type Membership } from '../membership/membership';
import type { CopyProgress } from '../membership/vault-copy';
import type { Answers, Question } from '../replication/joining';
import type { Replica } from '../replication/replica';
import { withLead } from './election';
import { GAP_MS, nextPause, type Outcome } from './poll-interval';
import { Rounds } from './rounds';

/** What every tab shows of sync. */
export interface SyncView {
  /** This device has changes that the bucket lacks, or has not yet heard from the bucket. */
  pending: boolean;
  failure?: { message: string; cors: boolean };
  /** Objects that failed their check, and how many documents wait for a change that cannot be read. */
  damaged: string[];
  waiting: number;
  /** How many documents are damaged on this device. */
  unreadable: number;
  /** When the last round that has ended began. */
  checkedAt: number;
  devices: Device[];
  /** What the user has yet to decide since this device joined. */
  questions: Question[];
  /** How far a removal has got. */
  copied?: CopyProgress;
}

export type Request =
  | { type: 'poll' }
  | { type: 'order'; order: Order }
  | { type: 'repair' }
  | { type: 'answer'; answers: Answers }
  | { type: 'invited' };

export const FIRST_VIEW: SyncView = {
  pending: true,
  damaged: [],
  waiting: 0,
  unreadable: 0,
  checkedAt: 0,
  devices: [],
  questions: [],
};

/** The one tab that talks to the bucket. A tab stands for it while it is visible or has a reason to sync unseen. */
export class Leader {
  leading = false;
  readonly #rounds: Rounds;
  readonly #wanted = new Signal(false);
  /** Something has happened here since the last round began. */
  readonly #woken = new Signal(false);
  readonly #chores = new Queue();
  #pending = true;
  #checkedAt = 0;
  #failure: SyncView['failure'];

  constructor(
    private readonly host: Host,
    private readonly config: SyncConfig,
    private readonly replica: Replica<Presence>,
    private readonly membership: Membership,
    private readonly restart: () => void,
    private readonly show: (view: SyncView, received: boolean) => void,
    private readonly stopped: AbortSignal,
  ) {
    this.#rounds = new Rounds(host, config, replica, membership, () => this.wake());
    membership.copied.subscribe((copied) => {
      if (!copied) return;
      this.#failure = undefined;
      this.#show();
    });
    stopped.addEventListener('abort', () => this.#rounds.stop());
  }

  /** Goes on until sync is stopped. */
  async stand(): Promise<void> {
    const { stopped } = this;
    this.reconsider();
    while (!stopped.aborted) {
      const done = new AbortController();
      const signal = AbortSignal.any([stopped, done.signal]);
      try {
        await until(this.#wanted, Boolean, signal);
        // A hidden tab may be frozen, and must not be handed the lock then.
        const unwatch = this.#wanted.subscribe((wanted) => wanted || this.leading || done.abort());
        await withLead(this.host.store, signal, (lost) => this.#lead(lost)).finally(unwatch);
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    }
  }

  /** Call it when the tab is shown or hidden, or a run starts or ends. */
  reconsider(): void {
    const hidden = globalThis.document?.hidden ?? false;
    const busy = this.host.runs.here.value.size > 0 || this.#woken.value;
    this.#wanted.set(!hidden || this.config.remoteRuns || busy);
  }

  /** Has the next round start as soon as it may. */
  wake(): void {
    this.#woken.set(true);
    this.reconsider();
  }

  /** The leading tab has sent everything, so this one need not. */
  rest(): void {
    this.#woken.set(false);
    this.reconsider();
  }

  /** Hears a commit. What a round has received is committed too, and is no reason for another. */
  async noteCommit(): Promise<void> {
    if (this.leading && !(await this.replica.hasUnsent())) return;
    this.wake();
    if (!this.leading || this.#pending) return;
    this.#pending = true;
    this.#show();
  }

  take(request: Request): void {
    const chore = (job: () => Promise<void>): void =>
      void this.#chores.run(job).catch((error: unknown) => this.#fail(error));
    if (request.type === 'order') this.#rounds.orders.add(request.order);
    else if (request.type === 'invited') this.membership.invitations.lookAgain();
    else if (request.type === 'repair') chore(() => this.replica.repair());
    else if (request.type === 'answer')
      chore(() => this.replica.answer(request.answers).then(() => this.#show()));
    if (request.type === 'repair' || request.type === 'answer') this.#pending = true;
    this.#show();
    this.wake();
  }

  async #lead(lost: AbortSignal): Promise<void> {
    this.leading = true;
    try {
      let pause = GAP_MS;
      const ended = AbortSignal.any([this.stopped, lost]);
      while (this.#wanted.value) {
        this.#woken.set(false);
        pause = nextPause(pause, await this.#chores.run(() => this.#round(lost)), this.config.remoteRuns);
        this.reconsider();
        await delay(GAP_MS, ended);
        await this.#sleep(pause - GAP_MS, ended);
      }
    } finally {
      this.leading = false;
    }
  }

  async #sleep(ms: number, ended: AbortSignal): Promise<void> {
    const over = new AbortController();
    const signal = AbortSignal.any([ended, over.signal]);
    await Promise.race([
      delay(ms, signal),
      until(this.#woken, Boolean, signal),
      until(this.#wanted, (wanted) => !wanted, signal),
    ]).finally(() => over.abort());
  }

  async #round(lost: AbortSignal): Promise<Outcome> {
    const began = Date.now();
    try {
      if (this.host.store.state.value.status === 'failed')
        throw new Error('Sync waits until Easel can save again.');
      const { received, sent } = await this.#rounds.run(lost);
      this.#checkedAt = began;
      this.#failure = undefined;
      this.#pending = await this.replica.hasUnsent();
      this.#show(received);
      return received || sent || this.#rounds.isLive ? 'busy' : 'idle';
    } catch (error) {
      if (!(error instanceof SettingsChanged)) this.#checkedAt = began;
      this.#fail(error);
      return 'failed';
    }
  }

  #fail(error: unknown): void {
    if (error instanceof SettingsChanged) return this.restart();
    this.#failure = { message: messageOf(error), cors: error instanceof CorsError };
    this.#show();
  }

  #show(received = false): void {
    if (this.stopped.aborted) return;
    const { damaged, waiting, unreadable, joining } = this.replica;
    const questions = joining?.questions ?? [];
    const { devices } = this.#rounds;
    const progress = { pending: this.#pending, failure: this.#failure, checkedAt: this.#checkedAt };
    const copied = this.membership.copied.value;
    this.show(
      { ...progress, damaged, waiting, unreadable: unreadable.size, devices, questions, copied },
      received,
    );
  }
}
