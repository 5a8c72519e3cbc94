/*
 * Stops a page that holds the thread. A browser may run the frame on the app's own thread, where nothing outside the
 * page gets a turn to remove it. So the page's scripts call in here as they run (build/loop-guard.ts).
 */
import { CHECK, FUEL, GUARD_TEXT, withoutSteps, withSteps } from '../loop-step';

const LIMIT_SECONDS = 5;
/** A longer gap between two checks counts as this much, since the device may have slept or a debugger paused. */
const LONGEST_GAP_MS = 1000;
/** The steps between two checks double up to this while they are quick, which keeps the clock out of hot loops. */
const MOST_FUEL = 1000;
const QUICK_MS = 10;
/** Past a limit, every step is watched for this long, to find the loop that is to blame. */
const SEARCH_MS = 100;
/** How much the heap may grow without a pause. Only Chromium tells its size. */
const MOST_GROWTH = 2 ** 30;
const HEAP_CHECK_MS = 50;
/** To lay out more than this would hold the thread again. */
const MOST_NODES = 100_000;

/** A stretch of work in which the page has not let another task run. */
interface Hold {
  checkedAt: number;
  ms: number;
  fuel: number;
  /** The id of a timer that is older than those that the work has set. */
  timer: number;
  heap?: { first: number; checkedAt: number };
  /** Set past a limit. It has an error, for its stack, from each site that has run since. */
  search?: { message: string; until: number; sites: Map<number, Error> };
}

// The page may replace any of these, or declare its own under the same name.
const { setTimeout, clearTimeout, reportError, performance, scheduler } = window;
const now = performance.now.bind(performance);
const globals = window as unknown as Record<typeof FUEL, number>;
const channel = new MessageChannel();

let hold: Hold | undefined;
/** Once this is set every step throws it, so neither a `catch` nor a timer can start the work again. */
let stopped: Error | undefined;
let isReported = false;

/** Call this before anything else listens for errors. */
export function guardLoops(): void {
  Object.defineProperties(window, {
    [FUEL]: { value: 0, writable: true },
    [CHECK]: { value: check },
    [GUARD_TEXT]: { value: withSteps },
  });
  channel.port1.onmessage = release;

  // What fails in a stopped page follows from the stop, which is reported once.
  for (const type of ['error', 'unhandledrejection'])
    addEventListener(type, (event) => {
      if (!isReported) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    });

  // A page may show a function's text, or hand it to a library that parses it.
  Function.prototype.toString = new Proxy(Function.prototype.toString, {
    apply: (toString, target) => withoutSteps(toString.call(target)),
  });
}

/** Call it when the page has waited for the user, which is no work of its own. */
export function notePause(): void {
  release();
}

function check(site: number): void {
  globals[FUEL] = 0;
  if (stopped) throw stopped;
  hold ??= begin();
  const time = now();
  const gap = time - hold.checkedAt;
  hold.checkedAt = time;
  hold.ms += Math.min(gap, LONGEST_GAP_MS);

  if (!hold.search) {
    const message = limitPassed(hold);
    if (!message) {
      globals[FUEL] = hold.fuel = gap < QUICK_MS ? Math.min(2 * hold.fuel + 1, MOST_FUEL) : 0;
      return;
    }
    hold.search = { message, until: time + SEARCH_MS, sites: new Map() };
  }
  const { message, until, sites } = hold.search;
  if (!sites.has(site)) sites.set(site, errorAtStep(message));
  if (time >= until) stop(outermost(sites), hold);
}

/** Asks for a task in three ways, since a page can keep any one queue busy, and a hidden frame's timers are slowed. */
function begin(): Hold {
  channel.port2.postMessage(0);
  // Safari has no scheduler.
  void scheduler?.postTask(release, { priority: 'user-blocking' });
  return { checkedAt: now(), ms: 0, fuel: 0, timer: setTimeout(release) };
}

function release(): void {
  hold = undefined;
  globals[FUEL] = 0;
}

function limitPassed(hold: Hold): string | undefined {
  if (hold.ms > LIMIT_SECONDS * 1000)
    return `The page was stopped, because this code ran for ${LIMIT_SECONDS} seconds without a pause. It may be an endless loop. If the work is just long, do it in parts with setTimeout, or in a Worker.`;
  if (hold.ms < (hold.heap?.checkedAt ?? 0) + HEAP_CHECK_MS) return undefined;
  const size = (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize ?? 0;
  hold.heap = { first: hold.heap?.first ?? size, checkedAt: hold.ms };
  if (size - hold.heap.first > MOST_GROWTH)
    return 'The page was stopped, because this code took 1 GB of memory without a pause. It may be an endless loop.';
  return undefined;
}

/** An error whose stack starts in the page's code, and is long enough to tell how deep that is. */
function errorAtStep(message: string): Error {
  const error = new Error(message);
  Error.stackTraceLimit = 100;
  Error.captureStackTrace?.(error, check);
  return error;
}

/** An endless loop is further up the stack than what it calls, and starts before the loops inside it. */
function outermost(sites: Map<number, Error>): Error {
  const depth = ({ stack = '' }: Error): number => stack.split('\n').length;
  const [, error] = [...sites].reduce((best, next) =>
    (depth(next[1]) - depth(best[1]) || next[0] - best[0]) < 0 ? next : best,
  );
  return error;
}

function stop(error: Error, { timer }: Hold): never {
  // The loop may have left millions of timers or nodes behind.
  for (let id = setTimeout(release); id > timer; id--) clearTimeout(id);
  const nodes = document.createTreeWalker(document);
  let count = 0;
  while (count <= MOST_NODES && nodes.nextNode()) count++;
  if (count > MOST_NODES) document.documentElement.replaceChildren(document.createElement('body'));

  stopped = error;
  reportError(error);
  isReported = true;
  throw error;
}
