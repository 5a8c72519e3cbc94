/* The process's link to the script worker. */
import type { Bytes } from '$lib/base/bytes';
import { deferred, type Deferred } from '../../deferred';
import type { FromProcess, Services, ToProcess, Write } from '../protocol';

/*
 * A worker cannot wait for its messages to be taken, so output is limited by the time that they would take to handle.
 * Past a burst it is sent in batches, and a script that outruns those is held up.
 */
const BURST_MS = 500;
const MESSAGE_MS = 0.1;
const BYTES_PER_MS = 32_000;
const BATCH_BYTES = 2 ** 18;
const BATCH_WRITES = 1000;

type Launched = Extract<ToProcess, { type: 'launch' }>;

/** Thrown to unwind a script that has ended. */
export const ENDED = new Error('The process has ended.');

const post = globalThis.postMessage.bind(globalThis) as (message: FromProcess) => void;
const now = performance.now.bind(performance);
const launched = deferred<Launched>();
const calls = new Map<number, Deferred<unknown>>();
let lastId = 0;
let closed = false;
let held: Write[] = [];
let heldBytes = 0;
let busyUntil = 0;

addEventListener('message', ({ data }: MessageEvent<ToProcess>) => {
  if (data.type === 'launch') return launched.resolve(data);
  const call = calls.get(data.id);
  calls.delete(data.id);
  if (data.error === undefined) call?.resolve(data.value);
  else call?.reject(new Error(data.error));
});

export const whenLaunched: Promise<Launched> = launched.promise;

export function send(message: FromProcess): void {
  flushOutput();
  if (!closed) post(message);
}

/** Nothing that the script does after this message has any effect. */
export function sendLast(message: FromProcess): void {
  send(message);
  closed = true;
}

export function call<Name extends keyof Services>(
  service: Name,
  argument?: Parameters<Services[Name]>[0],
): ReturnType<Services[Name]> {
  const reply = deferred<unknown>();
  calls.set(++lastId, reply);
  send({ type: 'call', id: lastId, service, argument });
  return reply.promise as ReturnType<Services[Name]>;
}

export function write(stream: Write['stream'], data: string | Uint8Array): void {
  const last = held.at(-1);
  if (typeof data !== 'string') held.push({ stream, data: new Uint8Array(data) as Bytes });
  else if (last?.stream === stream && typeof last.data === 'string') last.data += data;
  else held.push({ stream, data });
  heldBytes += data.length;
  const isFull = heldBytes > BATCH_BYTES || held.length > BATCH_WRITES;
  while (busyUntil > now()) if (!isFull) return;
  flushOutput();
}

export function flushOutput(): void {
  if (held.length === 0) return;
  if (!closed) post({ type: 'output', writes: held });
  const cost = held.length * MESSAGE_MS + heldBytes / BYTES_PER_MS;
  busyUntil = Math.max(busyUntil, now() - BURST_MS) + cost;
  held = [];
  heldBytes = 0;
}
