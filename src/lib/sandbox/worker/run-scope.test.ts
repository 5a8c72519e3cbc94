import { afterEach, expect, test, vi } from 'vitest';
import { deferred } from '../deferred';
import { RunScope, type Timers } from './run-scope';

afterEach(() => void vi.useRealTimers());

test('timers and requests do not reach into the next run', async () => {
  vi.useFakeTimers();
  const global = { setTimeout, setInterval, clearTimeout } as unknown as Timers;
  const scope = new RunScope(global);
  const log: string[] = [];
  const note = (text: string) => log.push(text);
  const response = deferred<string>();

  scope.begin();
  global.setTimeout(note, 5, 'in time');
  global.setTimeout(note, 50, 'too late');
  global.setInterval(note, 8, 'tick');
  await scope.during(async () => 'answer').then(note);
  void scope.during(() => response.promise).catch(() => note('try again'));
  await vi.advanceTimersByTimeAsync(10);
  scope.end();
  void scope.during(async () => note('sent between runs'));

  scope.begin();
  response.reject(new Error('The sandbox was closed.'));
  await vi.advanceTimersByTimeAsync(100);
  expect(log).toEqual(['answer', 'in time', 'tick']);
});
