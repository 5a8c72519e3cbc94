/*
 * Node's event loop. A browser never says that a worker has nothing left to do, so every timer and wait is counted here.
 * Each step is one task of the browser, which lets promises settle between callbacks as they do in Node.
 */
import { invalidArgument } from './errors';

type Callback = (...args: unknown[]) => void;

const startTimer = globalThis.setTimeout.bind(globalThis);
const stopTimer = globalThis.clearTimeout.bind(globalThis);
const realTime = performance.now.bind(performance);
const MAX_DELAY_MS = 2 ** 31 - 1;

export const hooks = {
  onError(error: unknown): void {
    throw error;
  },
  /** Nothing is due for now. */
  onSleep(): void {},
  /** Nothing is left that could run more code. */
  onIdle(): void {},
};

const ticks: (() => void)[] = [];
/** In the order in which they are due. */
const timers: Task[] = [];
const completions: Task[] = [];
const immediates: Task[] = [];
const phases = [dueTimers, () => completions.splice(0), () => immediates.splice(0)];
let phase = 0;
/** The rest of the current phase, the next task last. */
let ready: Task[] = [];
const active = new Map<number, Task>();
/** The tasks and waits that keep the process alive. */
const references = new Set<object>();
let lastId = 0;
let awake = false;
let alarm: ReturnType<typeof startTimer> | undefined;
const clock = { pauses: 0, pausedAt: 0, lostMs: 0 };

const { port1, port2 } = new MessageChannel();
port1.onmessage = step;

function now(): number {
  return (clock.pauses > 0 ? clock.pausedAt : realTime()) - clock.lostMs;
}

/** What `setTimeout`, `setInterval` and `setImmediate` return. */
class Task {
  readonly #id = ++lastId;
  #referenced = true;
  #due = 0;

  constructor(
    private readonly callback: () => void,
    private readonly queue: Task[],
    private readonly delay = 0,
    private readonly repeats = false,
  ) {
    this.refresh();
  }

  refresh(): this {
    this.close();
    active.set(this.#id, this);
    if (this.#referenced) references.add(this);
    this.#due = now() + this.delay;
    this.queue.splice(Task.countDue(this.queue, this.#due), 0, this);
    wake();
    return this;
  }

  close(): this {
    references.delete(this);
    if (!active.delete(this.#id)) return this;
    const index = this.queue.lastIndexOf(this, Task.countDue(this.queue, this.#due) - 1);
    if (index >= 0) this.queue.splice(index, 1);
    wake();
    return this;
  }

  ref(): this {
    this.#referenced = true;
    if (active.has(this.#id)) references.add(this);
    return this;
  }

  unref(): this {
    this.#referenced = false;
    references.delete(this);
    return this;
  }

  hasRef(): boolean {
    return this.#referenced;
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return `Timeout { id: ${this.#id} }`;
  }

  static run(task: Task): void {
    if (!active.delete(task.#id)) return;
    references.delete(task);
    if (task.repeats) task.refresh();
    task.callback();
  }

  static dueOf(task: Task): number {
    return task.#due;
  }

  static countDue(queue: Task[], time: number): number {
    let [low, high] = [0, queue.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((queue[middle] as Task).#due <= time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function dueTimers(): Task[] {
  return timers.splice(0, Task.countDue(timers, now()));
}

function wake(): void {
  if (!awake) port2.postMessage(null);
  awake = true;
}

function attempt(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    hooks.onError(error);
  }
}

function step(): void {
  awake = false;
  stopTimer(alarm);
  if (ticks.length === 0) {
    if (references.size === 0) return sleep();
    for (let tried = 0; ready.length === 0 && tried < phases.length; tried++)
      ready = phases[phase++ % phases.length]?.().reverse() ?? [];
    const task = ready.pop();
    if (!task) return sleep();
    attempt(() => Task.run(task));
  }
  while (ticks.length > 0) ticks.splice(0).forEach(attempt);
  wake();
}

function sleep(): void {
  hooks.onSleep();
  // The browser reports a rejected promise in a later task, which must come before the end.
  if (references.size === 0) alarm = startTimer(() => awake || hooks.onIdle(), 1);
  else if (timers[0] && clock.pauses === 0)
    alarm = startTimer(wake, Math.ceil(Task.dueOf(timers[0]) - now()));
}

function bound(callback: Callback, args: unknown[]): () => void {
  if (typeof callback !== 'function') throw invalidArgument('callback', 'of type function', callback);
  return () => callback(...args);
}

function delayOf(ms: unknown): number {
  return Number(ms) >= 1 && Number(ms) <= MAX_DELAY_MS ? Number(ms) : 1;
}

function clear(task?: Task | number): void {
  active.get(Number(task))?.close();
}

export const timerFunctions = {
  setTimeout: (callback: Callback, ms?: number, ...args: unknown[]) =>
    new Task(bound(callback, args), timers, delayOf(ms)),
  setInterval: (callback: Callback, ms?: number, ...args: unknown[]) =>
    new Task(bound(callback, args), timers, delayOf(ms), true),
  setImmediate: (callback: Callback, ...args: unknown[]) => new Task(bound(callback, args), immediates),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};

export function nextTick(callback: Callback, ...args: unknown[]): void {
  ticks.push(bound(callback, args));
  wake();
}

/** Calls back as Node does when a file has been read. */
export function complete(callback: () => void): void {
  new Task(callback, completions);
}

/** Runs the main script. Its first pass through the loop begins with the timers, of which the shortest are due by then. */
export function runMain(main: () => void): void {
  complete(() => {
    main();
    clock.lostMs -= 1;
    phase = 0;
  });
}

/** Keeps the process alive until the returned function is called. */
export function hold(): () => void {
  const reference = {};
  references.add(reference);
  wake();
  return () => {
    references.delete(reference);
    wake();
  };
}

export function waitFor<Value>(work: Promise<Value>): Promise<Value> {
  return work.finally(hold());
}

/** Timers stand still meanwhile, so that a request's time limit does not run while the user is asked. */
export function pauseTimersFor<Value>(work: Promise<Value>): Promise<Value> {
  if (clock.pauses++ === 0) clock.pausedAt = realTime();
  return waitFor(work).finally(() => {
    if (--clock.pauses === 0) clock.lostMs += realTime() - clock.pausedAt;
  });
}
