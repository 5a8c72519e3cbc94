import { nextTask } from '$lib/base/async';
import { Signal, until } from '$lib/base/signal';

/** This sets how often a streaming reply is painted. */
const BEAT_MS = 45;
const SLICE_BYTES = 32_768;

/**
 * Passes a body on in portions that suit the page. A trickle is gathered to a steady beat, since a token costs
 * far less in company. A burst is cut into a task for each slice, since the SDKs copy all that is unread for each
 * event and never pause. What arrived before an error comes before it, and the end is never held back.
 */
export function inPortions(body: ReadableStream<Uint8Array>, onData: () => void): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  const portions = sliced(gathered(reader, onData));
  return new ReadableStream<Uint8Array>(
    {
      async pull(output) {
        const { value } = await portions.next();
        if (value) output.enqueue(value);
        else output.close();
      },
      cancel: (reason) => reader.cancel(reason),
    },
    { highWaterMark: 0 },
  );
}

async function* gathered(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  onData: () => void,
): AsyncGenerator<Uint8Array> {
  const held: Uint8Array[] = [];
  const state = new Signal<'gathering' | 'due' | 'ended'>('gathering');
  let beat: ReturnType<typeof setTimeout> | undefined;

  async function collect(): Promise<void> {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      onData();
      held.push(read.value);
      beat ??= setTimeout(() => state.set('due'), BEAT_MS - (Date.now() % BEAT_MS));
    }
  }
  const end = (): void => {
    clearTimeout(beat);
    state.set('ended');
  };
  const collecting = collect();
  collecting.then(end, end);

  while (held.length > 0 || state.value !== 'ended') {
    await until(state, (now) => now !== 'gathering');
    if (state.value === 'due') state.set('gathering');
    beat = undefined;
    yield joined(held.splice(0));
  }
  await collecting;
}

async function* sliced(portions: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, undefined> {
  for await (const portion of portions) {
    for (let at = 0; at < portion.length; at += SLICE_BYTES) {
      if (at > 0) await nextTask();
      yield portion.subarray(at, at + SLICE_BYTES);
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
