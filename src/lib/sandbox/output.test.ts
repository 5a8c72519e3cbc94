import { expect, test, vi } from 'vitest';
import { LIMITS } from './limits';
import { appendOutput, NO_OUTPUT, type Output } from './output';
import { OutputThrottle } from './worker/output-throttle';

function print(...texts: string[]): Output {
  return texts.reduce(
    (output, text) => appendOutput(output, { chunks: [{ kind: 'stdout', text }], truncated: false }),
    NO_OUTPUT,
  );
}

test.each([
  [['a\n10%', '\r20%', '\r30%\n'], 'a\n30%\n'],
  [['10%\r', '20%\r', '\ndone'], '20%\ndone'],
  [['a,b\r\n1,2\r', '\n'], 'a,b\n1,2\n'],
])('a carriage return redraws its line: %j', (texts, shown) => {
  expect(print(...texts).chunks).toEqual([{ kind: 'stdout', text: shown }]);
});

test('keeps the end of long output, and says so', () => {
  expect(print('x\n'.repeat(LIMITS.outputLines)).truncated).toBe(false);
  expect(print('first\n', 'x\n'.repeat(LIMITS.outputLines))).toEqual({
    chunks: [{ kind: 'stdout', text: 'x\n'.repeat(LIMITS.outputLines) }],
    truncated: true,
  });
  expect(print('x'.repeat(1_000_000)).chunks).toEqual([
    { kind: 'stdout', text: 'x'.repeat(LIMITS.outputCharacters) },
  ]);
});

test('a flood crosses in few messages, and its end arrives unasked', () => {
  vi.useFakeTimers();
  const messages: Output[] = [];
  const throttle = new OutputThrottle((output) => messages.push(output));
  for (let line = 0; line < 100_000; line++)
    throttle.write({ kind: line % 2 ? 'stderr' : 'stdout', text: `${line}\n` });
  vi.runAllTimers();
  vi.useRealTimers();

  expect(messages.length).toBeLessThan(300);
  expect(messages.reduce(appendOutput).chunks).toHaveLength(LIMITS.outputChunks);
  expect(messages.reduce(appendOutput).chunks.slice(-2)).toEqual([
    { kind: 'stdout', text: '99998\n' },
    { kind: 'stderr', text: '99999\n' },
  ]);
});
