import { expect, test } from 'vitest';
import { baseUrlOf, cleanKey } from './address';

test.each([
  [' localhost:11434/v1/ ', 'http://localhost:11434/v1'],
  ['192.168.1.5:8000', 'http://192.168.1.5:8000'],
  ['models.test/v1/chat/completions', 'https://models.test/v1'],
  ['HTTPS://Models.test/v1/messages', 'https://models.test'],
])('%j is the address %s', (typed, address) => expect(baseUrlOf(typed)).toBe(address));

test.each([
  '',
  'two words',
  'javascript:alert(1)',
  'file:///x',
  'https://me:pw@models.test',
  'https://models.test?key=1',
])('%j is refused', (typed) => expect(() => baseUrlOf(typed)).toThrow(/address/));

test('a key loses what was copied with it, and is refused if it cannot be sent', () => {
  expect(cleanKey(' Bearer sk-1\n')).toBe('sk-1');
  expect(() => cleanKey('sk-1…')).toThrow('Copy it again');
});
