import { wrap } from 'comlink';
import { expect, test } from 'vitest';
import { exposeCalls } from './spawn';

test("a worker can call its host's functions and touch nothing else", async () => {
  const { port1, port2 } = new MessageChannel();
  const host = { double: (value: number) => value * 2 };
  exposeCalls(host, port1);
  port2.postMessage({ id: '1', type: 'SET', path: ['added'], value: { type: 'RAW', value: 1 } });
  const defineGetter = { type: 'APPLY', path: ['__defineGetter__'] };
  port2.postMessage({ id: '2', ...defineGetter, argumentList: [{ type: 'RAW', value: 'added' }] });
  const answered: string[] = [];
  port2.addEventListener('message', ({ data }) => answered.push(data.id));

  expect(await wrap<typeof host>(port2).double(21)).toBe(42);
  expect(answered).toHaveLength(1);
  expect(Object.keys(host)).toEqual(['double']);
  port1.close();
});
