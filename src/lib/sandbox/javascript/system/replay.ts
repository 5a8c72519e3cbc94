/*
 * A script that reads all of its input at once, or a file that is not at hand, is started again when that has come
 * (process-streams.ts). Each start records the random values and times that it gets, and the next is given the same ones.
 */
import type { Recording } from '../protocol';

const MAX_VALUES = 2 ** 20;

const realTime = performance.now.bind(performance);
let recording: Recording | undefined;
let replay: Recording | undefined;
let count = 0;
let paused = false;
let beforeGivingUp = (): void => {};

/** Undefined once the script has taken more values than can be kept. */
export const recorded = (): Recording | undefined => recording;

function taped(kind: keyof Recording['values'], source: () => number): () => number {
  let position = 0;
  return () => {
    if (paused) return source();
    const earlier = replay?.values[kind];
    if (earlier && position < earlier.length) return earlier[position++] as number;
    const value = source();
    recording?.values[kind].push(value);
    if (recording && ++count > MAX_VALUES) giveUp();
    return value;
  };
}

const realRandom = Math.random;
const random = taped('random', realRandom);

/** A simulation gets the browser's own `Math.random` back, which is faster. */
function giveUp(): void {
  beforeGivingUp();
  recording = undefined;
  if (Math.random === random) Math.random = realRandom;
}

/** `performance.now()` as the script sees it, which counts from the first start. */
export const scriptTime = taped(
  'time',
  () => realTime() + (replay ? performance.timeOrigin - replay.timeOrigin : 0),
);

/** For Easel's own work that reads the clock more or less often from one start to the next. */
export function unrecorded(work: () => void): void {
  paused = true;
  try {
    work();
  } finally {
    paused = false;
  }
}

/** Replays `earlier` if there is one, and records from its end. `onFull` has the last chance to ask for a restart. */
export function recordOrReplay(earlier: Recording | undefined, onFull: () => void): void {
  beforeGivingUp = onFull;
  replay = earlier;
  recording = structuredClone(earlier) ?? {
    timeOrigin: performance.timeOrigin,
    values: { random: [], byte: [], time: [], date: [] },
  };
  count = Object.values(recording.values).reduce((sum, { length }) => sum + length, 0);

  Math.random = random;
  performance.now = scriptTime;
  const now = (Date.now = taped('date', Date.now));
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
    apply: (RealDate) => new RealDate(now()).toString(),
    construct: (RealDate, args, kind) => Reflect.construct(RealDate, args.length > 0 ? args : [now()], kind),
  });

  const fill = crypto.getRandomValues.bind(crypto);
  let byte = 0;
  const tapedByte = taped('byte', () => byte);
  crypto.getRandomValues = (array) => {
    const { buffer, byteOffset, byteLength } = fill(array);
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    bytes.forEach((fresh, at) => {
      byte = fresh;
      bytes[at] = tapedByte();
    });
    return array;
  };
}
