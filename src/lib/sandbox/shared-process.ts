/*
 * A browser may run all isolated frames, of every tab, in one process, and ends that only once its last frame is gone.
 * So a page in an endless loop outlives its own frame while any other is open, and no new frame can start.
 */

export interface Tenant {
  /** Removes the frame, and tells its owner. */
  evict(): void;
}

export interface Probe {
  /** Resolves when the frame's page is handed to the process. */
  sent: Promise<unknown>;
  loaded: Promise<unknown>;
  remove(): void;
}

/** Patience is counted in ticks, so that a pause of the app's own thread does not use it up. */
const TICK_MS = 250;
const PATIENCE_TICKS = 16;
/** Other tabs need a round of their own before their frames are gone. */
const MAX_EVICTIONS = 3;

const tick = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, TICK_MS));

export class SharedProcess {
  readonly #tenants = new Set<Tenant>();
  /** Those that run a page's scripts on the process's main thread. */
  readonly #pages = new Set<Tenant>();
  #channel: BroadcastChannel | undefined;
  #checked: Promise<void> = Promise.resolve();

  /** `openProbe` opens an empty frame. */
  constructor(private readonly openProbe: () => Probe) {}

  /** Resolves when a new frame can start. */
  ready(): Promise<void> {
    if (this.#pages.size > 0) this.#check();
    return this.#checked;
  }

  enter(tenant: Tenant, isPage: boolean): void {
    this.#tenants.add(tenant);
    if (isPage) this.#pages.add(tenant);
    if (this.#channel) return;
    this.#channel = new BroadcastChannel('easel-stuck-sandbox');
    this.#channel.onmessage = () => this.#tenants.size > 0 && this.#check(false);
  }

  leave(tenant: Tenant): void {
    this.#tenants.delete(tenant);
    if (this.#pages.delete(tenant)) this.#check();
  }

  #check(tellsOthers = true): void {
    this.#checked = this.#checked.then(async () => {
      for (let round = 0; round < MAX_EVICTIONS && !(await this.#answers()); round++) {
        this.#pages.clear();
        for (const tenant of this.#tenants) tenant.evict();
        if (tellsOthers) this.#channel?.postMessage('stuck');
      }
    });
  }

  async #answers(): Promise<boolean> {
    const probe = this.openProbe();
    // A probe that cannot be made says nothing of the process.
    const loaded = probe.loaded.then(
      () => true,
      () => true,
    );
    await Promise.race([probe.sent, loaded]);
    let answered = false;
    for (let ticks = 0; ticks < PATIENCE_TICKS && !answered; ticks++)
      answered = await Promise.race([loaded, tick().then(() => false)]);
    probe.remove();
    return answered;
  }
}
