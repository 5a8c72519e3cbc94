import { delay, Queue } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { Signal, until } from '$lib/base/signal';
import { CorsError } from '../bucket/bucket';
import type { SyncHost } from '../live/host';
import type { Presence } from '../live/presence';
import type { SyncConfig } from '../membership/config';
import { SettingsChanged, type Membership } from '../membership/membership';
import type { Replica } from '../replication/replica';
import { withLeadership } from './election';
import type { LeaderRequest, SyncView } from './messages';
import { MIN_INTERVAL_MS, nextInterval, type RoundOutcome } from './poll-interval';
import { Rounds } from './rounds';

/**
 * The leader is the one tab that talks to the bucket. Every tab has this object, and is a candidate for the role while
 * it is visible, allows remote runs, has a run going or has requested a round.
 */
export class Leader {
  isLeader = false;
  readonly #rounds: Rounds;
  readonly #isCandidate = new Signal(false);
  /** Something has happened in this tab since the last round began. */
  readonly #roundRequested = new Signal(false);
  /** Rounds and the work for requests run one at a time. */
  readonly #tasks = new Queue();
  #pending = true;
  #checkedAt = 0;
  #failure: SyncView['failure'];

  constructor(
    private readonly host: SyncHost,
    private readonly config: SyncConfig,
    private readonly replica: Replica<Presence>,
    private readonly membership: Membership,
    private readonly restart: () => void,
    private readonly onView: (view: SyncView, received: boolean) => void,
    private readonly stopped: AbortSignal,
  ) {
    this.#rounds = new Rounds(host, config, replica, membership, () => this.requestRound());
    membership.copied.subscribe((copied) => {
      if (!copied) return;
      this.#failure = undefined;
      this.#publishView();
    });
    stopped.addEventListener('abort', () => this.#rounds.stop());
  }

  /** Takes part in the election, and runs rounds whenever this tab wins it. Resolves when sync is stopped. */
  async campaign(): Promise<void> {
    const { stopped } = this;
    this.updateCandidacy();
    while (!stopped.aborted) {
      const done = new AbortController();
      const signal = AbortSignal.any([stopped, done.signal]);
      try {
        await until(this.#isCandidate, Boolean, signal);
        // A tab that stops being a candidate leaves the queue for the lock, since a hidden tab may be frozen.
        const unwatch = this.#isCandidate.subscribe(
          (isCandidate) => isCandidate || this.isLeader || done.abort(),
        );
        await withLeadership(this.host.store, signal, (lost) => this.#runAsLeader(lost)).finally(unwatch);
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    }
  }

  /** Call it when the tab is shown or hidden, or a run starts or ends. */
  updateCandidacy(): void {
    const hidden = globalThis.document?.hidden ?? false;
    const busy = this.host.runs.here.value.size > 0 || this.#roundRequested.value;
    this.#isCandidate.set(!hidden || this.config.remoteRuns || busy);
  }

  /** Starts the next round as soon as the minimum interval allows. */
  requestRound(): void {
    this.#roundRequested.set(true);
    this.updateCandidacy();
  }

  /** Call it when the leader has sent everything, so that a hidden tab can stop being a candidate. */
  cancelRoundRequest(): void {
    this.#roundRequested.set(false);
    this.updateCandidacy();
  }

  /** Requests a round after a local commit. The leader ignores commits of changes that it has just received. */
  async onCommit(): Promise<void> {
    if (this.isLeader && !(await this.replica.hasUnsent())) return;
    this.requestRound();
    if (!this.isLeader || this.#pending) return;
    this.#pending = true;
    this.#publishView();
  }

  handle(request: LeaderRequest): void {
    const enqueue = (job: () => Promise<void>): void =>
      void this.#tasks.run(job).catch((error: unknown) => this.#fail(error));
    if (request.type === 'order') this.#rounds.commands.add(request.order);
    else if (request.type === 'invited') this.membership.invitations.invalidate();
    else if (request.type === 'repair') enqueue(() => this.replica.repair());
    else if (request.type === 'answer')
      enqueue(() => this.replica.resolveConflicts(request.answers).then(() => this.#publishView()));
    if (request.type === 'repair' || request.type === 'answer') this.#pending = true;
    this.#publishView();
    this.requestRound();
  }

  async #runAsLeader(lost: AbortSignal): Promise<void> {
    this.isLeader = true;
    try {
      let interval = MIN_INTERVAL_MS;
      const ended = AbortSignal.any([this.stopped, lost]);
      while (this.#isCandidate.value) {
        this.#roundRequested.set(false);
        const outcome = await this.#tasks.run(() => this.#round(lost));
        interval = nextInterval(interval, outcome, this.config.remoteRuns);
        this.updateCandidacy();
        await delay(MIN_INTERVAL_MS, ended);
        await this.#sleep(interval - MIN_INTERVAL_MS, ended);
      }
    } finally {
      this.isLeader = false;
    }
  }

  async #sleep(ms: number, ended: AbortSignal): Promise<void> {
    const over = new AbortController();
    const signal = AbortSignal.any([ended, over.signal]);
    await Promise.race([
      delay(ms, signal),
      until(this.#roundRequested, Boolean, signal),
      until(this.#isCandidate, (isCandidate) => !isCandidate, signal),
    ]).finally(() => over.abort());
  }

  async #round(lost: AbortSignal): Promise<RoundOutcome> {
    const began = Date.now();
    try {
      if (this.host.store.state.value.status === 'failed')
        throw new Error('Sync waits until Easel can save again.');
      const { received, sent } = await this.#rounds.run(lost);
      this.#checkedAt = began;
      this.#failure = undefined;
      this.#pending = await this.replica.hasUnsent();
      this.#publishView(received);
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
    this.#publishView();
  }

  #publishView(received = false): void {
    if (this.stopped.aborted) return;
    const { damaged, waiting, unreadable, joining } = this.replica;
    const questions = joining?.conflicts ?? [];
    const { devices } = this.#rounds;
    const progress = { pending: this.#pending, failure: this.#failure, checkedAt: this.#checkedAt };
    const copied = this.membership.copied.value;
    this.onView(
      { ...progress, damaged, waiting, unreadable: unreadable.size, devices, questions, copied },
      received,
    );
  }
}
