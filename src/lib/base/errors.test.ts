import Dexie from 'dexie';
import { expect, test } from 'vitest';
import { messageOf } from './errors';

test('a full disk is told in plain words, however it is wrapped', () => {
  const raw = new DOMException('', 'QuotaExceededError');
  const wrapped = [new Dexie.QuotaExceededError(raw as never), new Dexie.AbortError(raw as never)];
  for (const error of [raw, ...wrapped, new Error(String(raw))])
    expect(messageOf(error)).toMatch(/^Storage is full/);
  expect(messageOf(new Error('No such name: QuotaExceededError'))).toBe('No such name: QuotaExceededError');
});
