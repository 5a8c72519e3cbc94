export interface Timers {
  setTimeout(handler: TimerHandler, ms?: number, ...args: unknown[]): number;
  setInterval(handler: TimerHandler, ms?: number, ...args: unknown[]): number;
  clearTimeout(id?: number): void;
}

/**
 * Cancels a run's timers and requests when it ends. A notebook's worker outlives the run, so they would otherwise
 * continue during a later call and use that call's permissions.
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

  /**
   * Calls `start` for the current run. If that run ends first, the promise never settles, since a rejection would let
   * its caller retry.
   */
  during<T>(start: () => Promise<T>): Promise<T> {
    const run = this.#timers;
    return new Promise((resolve) => {
      const result = run && start();
      const settle = (): void => void (result && this.#timers === run && resolve(result));
      result?.then(settle, settle);
    });
  }
}
