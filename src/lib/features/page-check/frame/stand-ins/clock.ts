/*
 * The page's timers and animation frames, driven by the check. A browser slows or stops its own in a hidden frame and in a
 * background tab. Page time is real time plus what has been skipped, so waiting costs nothing and a busy wait still ends.
 */
import { nextTask } from '$lib/base/async';

interface Timer {
  run(): void;
  due: number;
  /** Set if it repeats. */
  period?: number;
  /** How many timers in a row led to this one. */
  depth: number;
}

const MIN_DELAY_MS = 4;

export const realNow = performance.now.bind(performance);
const timers = new Map<number, Timer>();
const frameCallbacks = new Map<number, FrameRequestCallback>();
/** Far from the ids of the browser's own timers, which were set before this script ran. */
let lastId = 1_000_000;
let skipped = 0;
let depth = 0;

export const now = (): number => realNow() + skipped;
export const pendingTimers = (): Timer[] => [...timers.values()];
export const wantsFrame = (): boolean => frameCallbacks.size > 0;

/** An error in one of the page's callbacks is the page's, and does not stop the others. */
export function callPage(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
}

/** Moves page time forward, and runs the timers that fall due, in order. */
export async function advance(ms: number): Promise<void> {
  const end = now() + ms;
  for (let next = firstDue(end); next; next = firstDue(end)) {
    const [id, timer] = next;
    skipped += Math.max(0, timer.due - now());
    if (timer.period === undefined) timers.delete(id);
    else timer.due = Math.max(timer.due + timer.period, now());
    depth = timer.depth;
    callPage(timer.run);
    // Promises and React's rendering get their turn between two timers.
    await nextTask();
    depth = 0;
  }
  skipped += Math.max(0, end - now());
}

export function runFrameCallbacks(): void {
  const time = now();
  for (const [id, callback] of [...frameCallbacks])
    if (frameCallbacks.delete(id)) callPage(() => callback(time));
}

function firstDue(end: number): [number, Timer] | undefined {
  let first: [number, Timer] | undefined;
  for (const entry of timers)
    if (entry[1].due <= end && (!first || entry[1].due < first[1].due)) first = entry;
  return first;
}

function setTimer(repeats: boolean, handler: TimerHandler, wanted?: number, ...values: unknown[]): number {
  const delay = Math.max(Number(wanted) || 0, repeats || depth > 4 ? MIN_DELAY_MS : 0);
  // eslint-disable-next-line no-new-func -- a page may give a timer its code as text
  const callback = typeof handler === 'function' ? handler : new Function(handler);
  timers.set(++lastId, {
    run: () => void callback.apply(window, values),
    due: now() + delay,
    period: repeats ? delay : undefined,
    depth: depth + 1,
  });
  return lastId;
}

export function installClock(): void {
  const clear = (id: unknown): void => void timers.delete(Number(id));
  const dateNow = Date.now;
  const today = (): number => dateNow() + Math.round(skipped);
  const idle: IdleDeadline = { didTimeout: false, timeRemaining: () => 10 };
  Date.now = today;
  performance.now = now;
  Object.assign(window, {
    setTimeout: setTimer.bind(undefined, false),
    setInterval: setTimer.bind(undefined, true),
    requestIdleCallback: (callback: IdleRequestCallback) => setTimer(false, callback, 1, idle),
    clearTimeout: clear,
    clearInterval: clear,
    cancelIdleCallback: clear,
    requestAnimationFrame(callback: FrameRequestCallback): number {
      frameCallbacks.set(++lastId, callback);
      return lastId;
    },
    cancelAnimationFrame: (id: number) => void frameCallbacks.delete(id),
    Date: new Proxy(Date, {
      construct: (target, values, subclass) =>
        Reflect.construct(target, values.length > 0 ? values : [today()], subclass) as Date,
    }),
  });
  Date.prototype.constructor = Date;
  Object.defineProperties(document, { hidden: { value: false }, visibilityState: { value: 'visible' } });
}
