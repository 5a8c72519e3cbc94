/*
 * A browser may run the isolated frames of all tabs in one process, which ends only when its last frame is gone. So a
 * page in an endless loop keeps blocking that process after its own frame is removed, and no new frame can start. This
 * file detects that with an empty probe frame, and evicts every frame if the probe does not load in time.
 */

/**
 * What evicting a frame would lose: nothing, state (of a page, or the variables of a notebook), a running script, or the
 * answer that the user is giving in a page's dialog.
 */
export type EvictionCost = 'nothing' | 'state' | 'work' | 'answer';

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

/** Timeouts are counted in timer ticks, so that the time in which the app itself is paused does not count. */
const TICK_MS = 250;
/**
 * How long to wait before evicting. A running script is never evicted: its worker is not blocked, and it has its own
 * time limits.
 */
const TIMEOUT_TICKS: Record<EvictionCost, number> = {
  nothing: 16,
  state: 80,
  work: Infinity,
  answer: Infinity,
};
const MAX_TICKS = 128;

const tick = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, TICK_MS));

export class SharedProcess {
  readonly #frames = new Set<SharingFrame>();
  /** The frames that run a page's scripts on the process's main thread, and so can block it. */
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
    else this.#pages.delete(frame);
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

  /** Probes only once. If two tabs both kept probing, their frames would overlap and the process could never end. */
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
    for (let ticks = 0; ticks < timeoutTicks() && !answered; ticks++) {
      // A process that waits for the user is not stuck, so the count starts when the dialog closes.
      if ([...this.#frames].some(({ evictionCost }) => evictionCost === 'answer')) ticks = 0;
      answered = await Promise.race([loaded, tick().then(() => false)]);
    }
    probe.remove();
    return answered;
  }
}
