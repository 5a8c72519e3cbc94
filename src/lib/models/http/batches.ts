import { nextTask } from '$lib/base/async';
import { Signal, until } from '$lib/base/signal';

/** This sets how often a streaming reply is painted. */
const FLUSH_INTERVAL_MS = 45;
const SLICE_BYTES = 32_768;

/**
 * Passes a response body on in batches. Small chunks are collected for an interval, because each update has a fixed
 * cost. A large burst is split into one task per slice, because the SDKs copy all unread data for each event and
 * never yield. Data that arrived before an error is delivered first, and the end of the body is never delayed.
 */
export function inBatches(body: ReadableStream<Uint8Array>, onData: () => void): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  const batches = sliced(batched(reader, onData));
  return new ReadableStream<Uint8Array>(
    {
      async pull(output) {
        const { value } = await batches.next();
        if (value) output.enqueue(value);
        else output.close();
      },
      cancel: (reason) => reader.cancel(reason),
    },
    { highWaterMark: 0 },
  );
}

async function* batched(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  onData: () => void,
): AsyncGenerator<Uint8Array> {
  const pending: Uint8Array[] = [];
  const state = new Signal<'gathering' | 'due' | 'ended'>('gathering');
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function collect(): Promise<void> {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      onData();
      pending.push(read.value);
      timer ??= setTimeout(() => state.set('due'), FLUSH_INTERVAL_MS - (Date.now() % FLUSH_INTERVAL_MS));
    }
  }
  const end = (): void => {
    clearTimeout(timer);
    state.set('ended');
  };
  const collecting = collect();
  collecting.then(end, end);

  while (pending.length > 0 || state.value !== 'ended') {
    await until(state, (now) => now !== 'gathering');
    if (state.value === 'due') state.set('gathering');
    timer = undefined;
    yield joined(pending.splice(0));
  }
  await collecting;
}

async function* sliced(batches: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, undefined> {
  for await (const batch of batches) {
    for (let at = 0; at < batch.length; at += SLICE_BYTES) {
      if (at > 0) await nextTask();
      yield batch.subarray(at, at + SLICE_BYTES);
    }
  }
}

function joined(chunks: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}
