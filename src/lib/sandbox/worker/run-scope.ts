export interface Timers {
  setTimeout(handler: TimerHandler, ms?: number, ...args: unknown[]): number;
  setInterval(handler: TimerHandler, ms?: number, ...args: unknown[]): number;
  clearTimeout(id?: number): void;
}

/**
 * Ends a run's timers and requests with the run. A notebook's worker lives on, and they would otherwise
 * wake in a later call, whose permissions are not theirs.
 */
export class RunScope {
  /** The timers of the run under way. */
  #timers: Set<number> | undefined;
  readonly #clear: Timers['clearTimeout'];

  /** Replaces the timer functions of `global`. */
  constructor(global: Timers) {
    this.#clear = global.clearTimeout.bind(global);
    for (const name of ['setTimeout', 'setInterval'] as const) {
      const start = global[name].bind(global);
      global[name] = (handler, ms, ...args) => {
        const once = name === 'setTimeout' && typeof handler === 'function';
        const fire = (): void => {
          this.#timers?.delete(id);
          Reflect.apply(handler as () => void, global, args);
        };
        const id = start(once ? fire : handler, ms, ...args);
        this.#timers?.add(id);
        return id;
      };
    }
  }

  begin(): void {
    this.#timers = new Set();
  }

  end(): void {
    for (const id of this.#timers ?? []) this.#clear(id);
    this.#timers = undefined;
  }

  /** Never settles outside the run that it was started in, since even a failure would let its caller try again. */
  during<T>(start: () => Promise<T>): Promise<T> {
    const run = this.#timers;
    return new Promise((resolve) => {
      const result = run && start();
      const settle = (): void => void (result && this.#timers === run && resolve(result));
      result?.then(settle, settle);
    });
  }
}
