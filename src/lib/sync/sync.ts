import { Queue } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { newId } from '$lib/base/ids';
import { Signal, until, type Unsubscribe } from '$lib/base/signal';
import type { RunState } from '$lib/domain/run';
import type { Channel } from '$lib/store/channel';
import type { BlobRow } from '$lib/store/database';
import { isLocalDoc } from '$lib/store/documents/document-ids';
import { openBucket } from './backends/backends';
import type { SyncController } from './controller';
import { Leader } from './leader/leader';
import { INITIAL_VIEW, type LeaderRequest, type SyncView } from './leader/messages';
import type { SyncHost } from './live/host';
import type { Presence, RemoteRequest } from './live/presence';
import type { SyncConfig } from './membership/config';
import { Membership } from './membership/membership';
import { markCancelled } from './membership/removal';
import type { Resolutions } from './replication/joining';
import { Replica } from './replication/replica';
import { headName, isKeyChange } from './vault/heads';
import { Vault } from './vault/vault';

type Message = LeaderRequest | { type: 'view'; view: SyncView };

const LOST_FILE_MESSAGE =
  'The bucket lacks a file. Choose “Send everything again”, so that a device that has it sends it.';
const CATCH_UP_TIMEOUT_MS = 60_000;

/**
 * Running sync, as one tab sees it. The leader tab does the work. The others send it requests and receive its view. An
 * instance is replaced whenever the settings or the key change.
 */
export class Sync {
  readonly view = new Signal(INITIAL_VIEW);
  /** The large files that `downloadAll` has not downloaded yet, or could not. */
  readonly missing = new Signal<{ count: number; failure?: string }>({ count: 0 });
  readonly host: SyncHost;
  readonly #stop: AbortController;
  readonly #replica: Replica<Presence>;
  readonly #leader: Leader;
  readonly #channel: Channel<Message>;
  readonly #subscriptions: Unsubscribe[];
  readonly #downloads = new Queue();

  static async start(controller: SyncController, config: SyncConfig): Promise<Sync> {
    const stop = new AbortController();
    const bucket = openBucket(config.access, (url, init) =>
      fetch(url, { ...init, signal: AbortSignal.any([stop.signal, init?.signal ?? stop.signal]) }),
    );
    return new Sync(controller, config, await Vault.open(bucket, config.secret), stop);
  }

  private constructor(
    private readonly controller: SyncController,
    readonly config: SyncConfig,
    private readonly vault: Vault,
    stop: AbortController,
  ) {
    const host = (this.host = controller.host);
    const { store, runs } = host;
    this.#stop = stop;
    this.#replica = new Replica(store, vault);
    this.#channel = store.channel('sync');
    const leader = new Leader(
      host,
      config,
      this.#replica,
      new Membership(store, vault),
      () => void controller.restart(),
      (view, received) => this.#broadcast(view, received),
      stop.signal,
    );
    this.#leader = leader;
    this.#subscriptions = [
      this.#channel.listen((message) => this.#receive(message)),
      // If this check fails, the next round repeats it.
      store.onCommit((ids) => !ids.every(isLocalDoc) && void leader.onCommit().catch(() => undefined)),
      runs.here.subscribe(() => leader.requestRound()),
    ];
    const onActivity = (): void => (globalThis.document.hidden ? leader.updateCandidacy() : this.poll());
    for (const event of ['visibilitychange', 'focus', 'online']) {
      globalThis.addEventListener?.(event, onActivity, { signal: stop.signal });
    }
    void leader.campaign();
    this.poll();
  }

  get stopped(): boolean {
    return this.#stop.signal.aborted;
  }

  stop(): void {
    this.#stop.abort();
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#show({ ...INITIAL_VIEW });
  }

  poll(): void {
    this.#leader.updateCandidacy();
    this.#askLeader({ type: 'poll' });
  }

  /** Resolves once a round that started after this call has ended, whether or not it succeeded. */
  async catchUp(): Promise<void> {
    const asked = Date.now();
    this.#leader.requestRound();
    this.poll();
    const ended = AbortSignal.any([this.#stop.signal, AbortSignal.timeout(CATCH_UP_TIMEOUT_MS)]);
    await until(this.view, ({ checkedAt }) => checkedAt >= asked, ended).catch(() => undefined);
    if (this.stopped) await (await this.controller.ready())?.catchUp();
  }

  /** Sends a request to another device, and returns the command's id. */
  sendCommand(to: string, request: RemoteRequest): string {
    const id = newId();
    this.#askLeader({ type: 'order', order: { ...request, id, to } });
    return id;
  }

  repair(): void {
    this.#askLeader({ type: 'repair' });
  }

  resolveConflicts(resolutions: Resolutions): void {
    this.#askLeader({ type: 'answer', answers: resolutions });
  }

  /** Tells the leader of a new invitation, so that it is deleted when it expires. */
  noteInvitation(): void {
    this.#askLeader({ type: 'invited' });
  }

  /** Cancels the removal that is under way, and resolves once a round has tried to undo it. */
  async cancelRemoval(): Promise<void> {
    await markCancelled(this.host.store);
    // An earlier restart could interrupt the key change's upload, which might then arrive after the copy was deleted.
    await this.catchUp();
    if (!this.stopped) await this.controller.restart();
  }

  async fetchContent(hash: string): Promise<BlobRow | undefined> {
    try {
      return await this.#fetch(hash);
    } catch (error) {
      throw new Error(`This file is not on this device yet. ${messageOf(error)}`, { cause: error });
    }
  }

  /** Tries every large file that this device lacks, and then throws the first failure, if there was one. */
  downloadAll(signal?: AbortSignal): Promise<void> {
    return this.#downloads.run(async () => {
      const hashes = await this.#replica.files.missing();
      const failures: string[] = [];
      for (const [done, hash] of hashes.entries()) {
        signal?.throwIfAborted();
        this.missing.set({ count: hashes.length - done + failures.length });
        const failure = await this.#fetch(hash).then(
          (row) => (row ? undefined : LOST_FILE_MESSAGE),
          messageOf,
        );
        if (failure) failures.push(failure);
      }
      this.missing.set({ count: failures.length, failure: failures[0] });
      if (failures.length > 0) throw new Error(failures[0]);
    });
  }

  /** Downloads a content. If sync restarts meanwhile, the new instance takes the download over. */
  async #fetch(hash: string): Promise<BlobRow | undefined> {
    try {
      const row = await this.#replica.files.fetch(hash);
      if (row || !(await this.#keyHasChanged())) return row;
      await this.catchUp();
    } catch (error) {
      if (!this.stopped) throw error;
    }
    const successor = await this.controller.ready();
    return successor && successor !== this ? successor.#fetch(hash) : undefined;
  }

  /** After a key change that this device has not followed yet, the files are in another folder. */
  async #keyHasChanged(): Promise<boolean> {
    return !this.config.exclusion && (await this.vault.list(headName(''))).some(isKeyChange);
  }

  #askLeader(request: LeaderRequest): void {
    if (this.#leader.isLeader) this.#leader.handle(request);
    else this.#channel.post(request);
  }

  #receive(message: Message): void {
    if (message.type === 'view') {
      if (!message.view.pending) this.#leader.cancelRoundRequest();
      this.#show(message.view);
    } else if (this.#leader.isLeader) this.#leader.handle(message);
  }

  #broadcast(view: SyncView, received: boolean): void {
    this.#channel.post({ type: 'view', view });
    this.#show(view);
    // `missing` reports a failure. The file is tried again after the next change, or when it is opened.
    if (received && this.config.keepAllFiles) this.downloadAll(this.#stop.signal).catch(() => undefined);
  }

  #show(view: SyncView): void {
    const online = view.devices.filter((device) => device.online);
    const states = new Map<string, RunState>(online.flatMap(({ runs }) => Object.entries(runs)));
    this.host.runs.showElsewhere(states, (command) => {
      for (const { id, runs } of online)
        if (command.id in runs) this.sendCommand(id, { type: 'run', command });
    });
    this.view.set(view);
  }
}
