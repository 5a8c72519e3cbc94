import { expect, test } from 'vitest';
import { inBatches } from './batches';

test('a burst arrives whole, and other tasks run while it is read', async () => {
  const burst = Uint8Array.from({ length: 1_000_000 }, (_, at) => at % 251);
  const body = new Blob([burst]).stream();
  const received: Uint8Array[] = [];
  let readByNextTask = Infinity;
  const reader = inBatches(body, () => undefined).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (received.push(next.value) === 1) setImmediate(() => (readByNextTask = received.length));
  }
  expect(Buffer.concat(received).equals(burst)).toBe(true);
  expect(readByNextTask).toBeLessThan(received.length);
});

test('a trickle is gathered, and what came before an error is not lost', async () => {
  let source!: ReadableStreamDefaultController<Uint8Array>;
  const body = new ReadableStream<Uint8Array>({ start: (given) => void (source = given) });
  let arrivals = 0;
  const reader = inBatches(body, () => ++arrivals === 3 && source.error(new Error('Cut'))).getReader();
  source.enqueue(Uint8Array.of(1));
  source.enqueue(Uint8Array.of(2));
  expect((await reader.read()).value).toEqual(Uint8Array.of(1, 2));
  source.enqueue(Uint8Array.of(3));
  expect((await reader.read()).value).toEqual(Uint8Array.of(3));
  await expect(reader.read()).rejects.toThrow('Cut');
});

test('cancelling reaches the source', async () => {
  let reason: unknown;
  const body = new ReadableStream<Uint8Array>({ cancel: (given) => void (reason = given) });
  await inBatches(body, () => undefined).cancel('stopped');
  expect(reason).toBe('stopped');
});
