/*
 * A browser may run all isolated frames, of every tab, in one process, and ends that only once its last frame is gone.
 * So a page in an endless loop outlives its own frame while any other is open, and no new frame can start.
 */

/** What would be lost with a frame: nothing, a page's state or a script's variables, or a script that is running. */
export type EvictionCost = 'nothing' | 'state' | 'work';

export interface SharingFrame {
  readonly evictionCost: EvictionCost;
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
/** A busy page may yet finish. A script runs on in its worker meanwhile, and has time limits of its own. */
const TIMEOUT_TICKS: Record<EvictionCost, number> = { nothing: 16, state: 80, work: Infinity };
const MAX_TICKS = 128;

const tick = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, TICK_MS));

export class SharedProcess {
  readonly #frames = new Set<SharingFrame>();
  /** Those that run a page's scripts on the process's main thread. */
  readonly #pages = new Set<SharingFrame>();
  #channel: BroadcastChannel | undefined;
  #checked: Promise<void> = Promise.resolve();

  /** `openProbe` opens an empty frame. */
  constructor(private readonly openProbe: () => Probe) {}

  /** Resolves when a new frame can start. */
  ready(): Promise<void> {
    if (this.#pages.size > 0) this.#check();
    return this.#checked;
  }

  enter(frame: SharingFrame, isPage: boolean): void {
    this.#frames.add(frame);
    if (isPage) this.#pages.add(frame);
    if (this.#channel) return;
    this.#channel = new BroadcastChannel('easel-stuck-sandbox');
    this.#channel.onmessage = () => this.#checkForOtherTab();
  }

  leave(frame: SharingFrame): void {
    this.#frames.delete(frame);
    if (this.#pages.delete(frame)) this.#check();
  }

  #check(): void {
    this.#checked = this.#checked.then(async () => {
      // Other tabs may keep their frames for longer, and a slow machine needs longer for a probe.
      for (
        let least = TIMEOUT_TICKS.nothing;
        !(await this.#answers(least));
        least = Math.min(2 * least, MAX_TICKS)
      ) {
        this.#evictAll();
        this.#channel?.postMessage('stuck');
      }
    });
  }

  /** It takes one round, since the process could not end while the probes of two tabs overlap. */
  #checkForOtherTab(): void {
    this.#checked = this.#checked.then(async () => {
      if (this.#frames.size > 0 && !(await this.#answers(TIMEOUT_TICKS.nothing))) this.#evictAll();
    });
  }

  #evictAll(): void {
    this.#pages.clear();
    for (const frame of this.#frames) frame.evict();
  }

  async #answers(leastTicks: number): Promise<boolean> {
    const probe = this.openProbe();
    // A probe that cannot be made says nothing of the process.
    const loaded = probe.loaded.then(
      () => true,
      () => true,
    );
    await Promise.race([probe.sent, loaded]);
    const timeoutTicks = (): number =>
      Math.max(leastTicks, ...Array.from(this.#frames, ({ evictionCost }) => TIMEOUT_TICKS[evictionCost]));
    let answered = false;
    for (let ticks = 0; ticks < timeoutTicks() && !answered; ticks++)
      answered = await Promise.race([loaded, tick().then(() => false)]);
    probe.remove();
    return answered;
  }
}
