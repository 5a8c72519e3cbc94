import { Queue } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { newId } from '$lib/base/ids';
import { Signal, until, type Unsubscribe } from '$lib/base/signal';
import type { RunState } from '$lib/domain/run';
import type { Channel } from '$lib/store/channel';
import type { BlobRow } from '$lib/store/database';
import { isLocalDoc } from '$lib/store/documents/document-ids';
import { Bucket } from './backends/s3/s3-bucket';
import type { SyncSwitch } from './controller';
import { FIRST_VIEW, Leader, type Request, type SyncView } from './leader/leader';
import type { Host, Presence, Wish } from './live/presence';
import type { SyncConfig } from './membership/config';
import { Membership } from './membership/membership';
import { markCancelled } from './membership/removal';
import type { Answers } from './replication/joining';
import { Replica } from './replication/replica';
import { headName, isKeyChange } from './vault/heads';
import { Vault } from './vault/vault';

type Message = Request | { type: 'view'; view: SyncView };

const LOST =
  'The bucket lacks a file. Choose “Send everything again”, so that a device that has it sends it.';
const CATCH_UP_MS = 60_000;

/** Sync as one tab has it. Whichever tab leads does the work, and the others ask it and are told. */
export class Sync {
  readonly view = new Signal(FIRST_VIEW);
  /** The large files that `downloadAll` has yet to fetch, or could not. */
  readonly missing = new Signal<{ count: number; failure?: string }>({ count: 0 });
  readonly host: Host;
  readonly #stop: AbortController;
  readonly #replica: Replica<Presence>;
  readonly #leader: Leader;
  readonly #channel: Channel<Message>;
  readonly #subscriptions: Unsubscribe[];
  readonly #downloads = new Queue();

  static async start(owner: SyncSwitch, config: SyncConfig): Promise<Sync> {
    const stop = new AbortController();
    const bucket = new Bucket(config.access, (url, init) =>
      fetch(url, { ...init, signal: AbortSignal.any([stop.signal, init?.signal ?? stop.signal]) }),
    );
    return new Sync(owner, config, await Vault.open(bucket, config.secret), stop);
  }

  private constructor(
    private readonly owner: SyncSwitch,
    readonly config: SyncConfig,
    private readonly vault: Vault,
    stop: AbortController,
  ) {
    const host = (this.host = owner.host);
    const { store, runs } = host;
    this.#stop = stop;
    this.#replica = new Replica(store, vault);
    this.#channel = store.channel('sync');
    const leader = new Leader(
      host,
      config,
      this.#replica,
      new Membership(store, vault),
      () => void owner.restart(),
      (view, received) => this.#led(view, received),
      stop.signal,
    );
    this.#leader = leader;
    this.#subscriptions = [
      this.#channel.listen((message) => this.#hear(message)),
      // A failed check is made again by the next round.
      store.onCommit((ids) => !ids.every(isLocalDoc) && void leader.noteCommit().catch(() => undefined)),
      runs.here.subscribe(() => leader.wake()),
    ];
    const look = (): void => (globalThis.document.hidden ? leader.reconsider() : this.poll());
    for (const event of ['visibilitychange', 'focus', 'online']) {
      globalThis.addEventListener?.(event, look, { signal: stop.signal });
    }
    void leader.stand();
    this.poll();
  }

  get stopped(): boolean {
    return this.#stop.signal.aborted;
  }

  stop(): void {
    this.#stop.abort();
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#show({ ...FIRST_VIEW });
  }

  poll(): void {
    this.#leader.reconsider();
    this.#ask({ type: 'poll' });
  }

  /** Resolves once the bucket has been asked for news, whether or not it answered. */
  async catchUp(): Promise<void> {
    const asked = Date.now();
    this.#leader.wake();
    this.poll();
    const ended = AbortSignal.any([this.#stop.signal, AbortSignal.timeout(CATCH_UP_MS)]);
    await until(this.view, ({ checkedAt }) => checkedAt >= asked, ended).catch(() => undefined);
    if (this.stopped) await (await this.owner.ready())?.catchUp();
  }

  /** Returns the order's id. */
  order(to: string, wish: Wish): string {
    const id = newId();
    this.#ask({ type: 'order', order: { ...wish, id, to } });
    return id;
  }

  repair(): void {
    this.#ask({ type: 'repair' });
  }

  answer(answers: Answers): void {
    this.#ask({ type: 'answer', answers });
  }

  /** Has a new invitation deleted once it has expired. */
  noteInvitation(): void {
    this.#ask({ type: 'invited' });
  }

  /** Resolves once that has been tried. */
  async cancelRemoval(): Promise<void> {
    await markCancelled(this.host.store);
    // A restart before that could cut off an announcement, which might then arrive after its copy was deleted.
    await this.catchUp();
    if (!this.stopped) await this.owner.restart();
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
        const failure = await this.#fetch(hash).then((row) => (row ? undefined : LOST), messageOf);
        if (failure) failures.push(failure);
      }
      this.missing.set({ count: failures.length, failure: failures[0] });
      if (failures.length > 0) throw new Error(failures[0]);
    });
  }

  /** Sync starts again at a change of key or settings, and the new instance then takes the download over. */
  async #fetch(hash: string): Promise<BlobRow | undefined> {
    try {
      const row = await this.#replica.files.fetch(hash);
      if (row || !(await this.#keyHasChanged())) return row;
      await this.catchUp();
    } catch (error) {
      if (!this.stopped) throw error;
    }
    const successor = await this.owner.ready();
    return successor && successor !== this ? successor.#fetch(hash) : undefined;
  }

  /** The files are then in another folder, which this device has yet to hear of. */
  async #keyHasChanged(): Promise<boolean> {
    return !this.config.exclusion && (await this.vault.list(headName(''))).some(isKeyChange);
  }

  #ask(request: Request): void {
    if (this.#leader.leading) this.#leader.take(request);
    else this.#channel.post(request);
  }

  #hear(message: Message): void {
    if (message.type === 'view') {
      if (!message.view.pending) this.#leader.rest();
      this.#show(message.view);
    } else if (this.#leader.leading) this.#leader.take(message);
  }

  #led(view: SyncView, received: boolean): void {
    this.#channel.post({ type: 'view', view });
    this.#show(view);
    // `missing` tells of a failure, and the file is tried again after the next change or when it is opened.
    if (received && this.config.keepAllFiles) this.downloadAll(this.#stop.signal).catch(() => undefined);
  }

  #show(view: SyncView): void {
    const online = view.devices.filter((device) => device.online);
    const states = new Map<string, RunState>(online.flatMap(({ runs }) => Object.entries(runs)));
    this.host.runs.showElsewhere(states, (command) => {
      for (const { id, runs } of online) if (command.id in runs) this.order(id, { type: 'run', command });
    });
    this.view.set(view);
  }
}
