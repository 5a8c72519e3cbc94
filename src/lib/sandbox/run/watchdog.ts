export interface TimeLimits {
  /** With no output and no keystroke. */
  idleSeconds: number;
  totalSeconds: number;
}

const TICK_MS = 1000;
/** A hidden tab may get only one tick a minute. A longer gap means that the device slept. */
const SLEEP_GAP_MS = 90_000;

/** Times a run and reports the limit that it passes. It starts paused. */
export class Watchdog {
  readonly #limits: TimeLimits;
  readonly #onLimit: (limit: 'idle' | 'total') => void;
  #timer: ReturnType<typeof setInterval> | undefined;
  #countedTo = 0;
  #idleMs = 0;
  #totalMs = 0;

  constructor(limits: TimeLimits, onLimit: (limit: 'idle' | 'total') => void) {
    this.#limits = limits;
    this.#onLimit = onLimit;
  }

  /** The time spent running, as of the last pause or tick. */
  get elapsedMs(): number {
    return this.#totalMs;
  }

  resume(): void {
    if (this.#timer !== undefined) return;
    this.#countedTo = performance.now();
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  pause(): void {
    this.#count();
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  noteActivity(): void {
    this.#count();
    this.#idleMs = 0;
  }

  #count(): void {
    if (this.#timer === undefined) return;
    const gap = performance.now() - this.#countedTo;
    this.#countedTo += gap;
    if (gap > SLEEP_GAP_MS) return;
    this.#idleMs += gap;
    this.#totalMs += gap;
  }

  #tick(): void {
    this.#count();
    if (this.#totalMs >= this.#limits.totalSeconds * 1000) this.#onLimit('total');
    else if (this.#idleMs >= this.#limits.idleSeconds * 1000) this.#onLimit('idle');
  }
}
