import { expect, test } from 'vitest';
import { ConsoleLog } from './console-log';

const shown = (log: ConsoleLog) => log.state.value.lines.map(({ text, count }) => `${text} ×${count}`);

test('a line is counted straight after itself, and an error wherever it stands', () => {
  const log = new ConsoleLog();
  for (const text of ['a', 'a', 'Oops', 'a', 'Oops'])
    log.add({ level: text === 'a' ? 'log' : 'error', text });
  expect(shown(log)).toEqual(['a ×2', 'Oops ×2', 'a ×1']);
});

test('a flood keeps the first errors and the latest output', () => {
  const log = new ConsoleLog();
  for (let index = 0; index < 1000; index++) {
    log.add({ level: 'error', text: `error ${index}` });
    log.add({ level: 'log', text: `line ${index}` });
  }
  expect(shown(log)).toHaveLength(400);
  expect([shown(log)[0], shown(log).at(-1)]).toEqual(['error 0 ×1', 'line 999 ×1']);
  expect(log.state.value.omitted).toBe(1600);
});
