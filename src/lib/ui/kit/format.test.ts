import { expect, test } from 'vitest';
import { formatBytes, formatCount, formatDuration, formatRelativeTime } from './format';

test.each([
  [1, '1 byte'],
  [999, '999 bytes'],
  [1500, '1.5 kB'],
  [999_600, '1 MB'],
  [25_400_000, '25 MB'],
])('%i bytes read as %s', (bytes, text) => expect(formatBytes(bytes)).toBe(text));

test.each([
  [320, '320 ms'],
  [4200, '4.2 sec'],
  [59_700, '1 min 0 sec'],
  [7_800_000, '2 hr 10 min'],
])('%i ms read as %s', (ms, text) => expect(formatDuration(ms)).toBe(text));

test.each([
  [-20_000, 'just now'],
  [-300_000, '5 minutes ago'],
  [2 * 86_400_000, 'in 2 days'],
])('%i ms from now read as %s', (offset, text) => expect(formatRelativeTime(offset, 0)).toBe(text));

test('a noun agrees with its count', () => {
  expect(formatCount(1, 'file')).toBe('1 file');
  expect(formatCount(1204, 'reply', 'replies')).toBe('1,204 replies');
});
