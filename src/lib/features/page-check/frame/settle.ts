/** Lets the page run until it has done what it was about to do. */
import { nextTask } from '$lib/base/async';
import { advanceAnimations, sendPaintEvents } from './stand-ins/animations';
import { usesWebGl } from './stand-ins/canvases';
import { advance, now, pendingTimers, realNow, runFrameCallbacks, wantsFrame } from './stand-ins/clock';
import { pollObservers } from './stand-ins/observers';
import { startingMedia } from './stand-ins/quiet';

const FRAME_MS = 16;
/** Page time for the page's answer to an action, and for the animations before a look. Recharts takes up to 1.9 s. */
const ANSWER_MS = 1200;
const ANIMATION_MS = 3000;
/** An interval that is no longer than this is taken to be an animation. */
const FAST_INTERVAL_MS = 100;
/** A round waits for the timers that are set at its start. More rounds than this are a loop, as in a game. */
const MAX_ROUNDS = 3;

/** Real time: after which frames are left out, after which a run is cut short, and for work that cannot be watched. */
const SMOOTH_MS = 300;
const MAX_REAL_MS = 4000;
const QUIET_MS = 30;
const LEAVING_MS = 3000;

let requests = 0;
let changes = 0;
let isAnimating = false;
let isLeaving = false;
/** A worker's timers are not throttled in a background tab. */
const alarm = new Worker(
  'data:text/javascript,onmessage=(e)=>setTimeout(()=>e.ports[0].postMessage(0),e.data)',
);

export function watchActivity(): void {
  const { fetch } = window;
  window.fetch = (...values) => {
    requests++;
    return fetch(...values).finally(() => requests--);
  };
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    requests++;
    this.addEventListener('loadend', () => requests--, { once: true });
    send.call(this, body);
  };
  addEventListener('beforeunload', () => (isLeaving = true));
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(() => changes++).observe(document, everything);
}

/** Waits in real time. */
export function pause(ms: number): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    alarm.postMessage(ms, [port2]);
  });
}

/** Does what a browser does for each picture that it paints. */
async function runFrame(ms: number): Promise<void> {
  await advance(ms);
  isAnimating = advanceAnimations(ms);
  sendPaintEvents();
  runFrameCallbacks();
  pollObservers();
  for (const picture of document.querySelectorAll('img[loading=lazy]')) picture.removeAttribute('loading');
  await nextTask();
}

function isLoading(): boolean {
  return requests > 0 || startingMedia.size > 0 || [...document.images].some(({ complete }) => !complete);
}

/** Runs the page for `ms` of its time, or until `goesOn` says no. Returns the page time that has passed. */
export async function runFor(
  ms: number,
  goesOn: () => boolean | Promise<boolean> = () => true,
): Promise<number> {
  const [start, realStart] = [now(), realNow()];
  const spent = (): number => realNow() - realStart;
  do {
    // Page time is not skipped while a file loads, or the page's own timeouts would beat it.
    while (isLoading() && spent() < MAX_REAL_MS / 2) await pause(5).then(() => runFrame(0));
    // The cost of WebGL falls due only when its picture is read, so it cannot be measured here.
    const step = spent() > SMOOTH_MS || usesWebGl() ? (now() - start) / 6 : 0;
    await runFrame(Math.min(Math.max(FRAME_MS, step), start + ms - now()));
  } while (now() < start + ms && spent() < MAX_REAL_MS && (await goesOn()));
  return now() - start;
}

/** Waits for timers, requests and CSS animations. With `fully`, it also waits for animations that scripts run. */
export async function settle(fully: boolean): Promise<void> {
  const limit = fully ? ANIMATION_MS : ANSWER_MS;
  const end = now() + limit;
  let [rounds, roundEnd] = [0, 0];
  function hasTimers(): boolean {
    const timers = pendingTimers();
    const dues = timers.flatMap(({ due, period }) => (period === undefined && due <= end ? due : []));
    if (dues.length > 0 && now() >= roundEnd && rounds++ < MAX_ROUNDS)
      roundEnd = dues.reduce((a, b) => Math.max(a, b));
    if (dues.length > 0 && (fully || now() < roundEnd)) return true;
    return fully && timers.some(({ period = Infinity }) => period <= FAST_INTERVAL_MS);
  }
  const isBusy = (): boolean => isAnimating || hasTimers() || (fully && wantsFrame());
  await runFor(limit, async () => {
    if (isBusy()) return true;
    const before = changes;
    await pause(QUIET_MS);
    return changes > before || isBusy() || isLoading();
  });
  // The app must hear of a reload during the step that caused it.
  if (isLeaving) await pause(LEAVING_MS);
  isLeaving = false;
}
