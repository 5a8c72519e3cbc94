import { expect, test } from 'vitest';
import { inSlices } from './slices';

test('a burst arrives whole, and other tasks run while it is read', async () => {
  const burst = Uint8Array.from({ length: 1_000_000 }, (_, at) => at % 251);
  const body = new Blob([burst]).stream();
  const received: Uint8Array[] = [];
  let readByNextTask = Infinity;
  const reader = inSlices(body, () => undefined).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (received.push(next.value) === 1) setImmediate(() => (readByNextTask = received.length));
  }
  expect(Buffer.concat(received).equals(burst)).toBe(true);
  expect(readByNextTask).toBeLessThan(received.length);
});

test('cancelling reaches the source', async () => {
  let reason: unknown;
  const body = new ReadableStream<Uint8Array>({ cancel: (given) => void (reason = given) });
  await inSlices(body, () => undefined).cancel('stopped');
  expect(reason).toBe('stopped');
});
