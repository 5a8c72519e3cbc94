import { expect, test } from 'vitest';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { filterRows, linesOf, tagsOf } from './listing';

const row = (id: string, time: string, extra = {}) =>
  ({ id, updatedAt: new Date(time).getTime(), ...extra }) as ConversationRow;

test('groups by local calendar day, with pinned conversations first', () => {
  const rows = [
    row('ahead of the clock', '2026-03-12T09:00'),
    row('midnight', '2026-03-10T00:00'),
    row('late', '2026-03-09T23:59'),
    row('week', '2026-03-03T00:00'),
    row('month', '2026-02-20T12:00'),
    row('february', '2026-02-01T00:00'),
    row('january', '2026-01-31T23:59'),
    row('old favourite', '2020-01-01T12:00', { pinned: true }),
  ];
  const lines = linesOf(rows, new Date('2026-03-10T00:05'));
  expect(lines.map(({ row, group }) => row?.id ?? `# ${group}`).join(', ')).toBe(
    '# Pinned, old favourite, # Today, ahead of the clock, midnight, # Yesterday, late, # Previous 7 days, week, ' +
      '# Previous 30 days, month, # February 2026, february, # January 2026, january',
  );
});

test('archiving hides even a pinned or tagged conversation', () => {
  const archived = row('a', '2026-01-01', { archived: true, pinned: true, tags: ['docs'] });
  expect(filterRows([archived], { tag: 'docs' })).toEqual([]);
  expect(filterRows([archived], { tag: 'docs', showArchived: true })).toEqual([archived]);
  expect(filterRows([archived], { tag: 'doc', showArchived: true })).toEqual([]);
});

test('lists each tag once, without the reserved ones', () => {
  const rows = [
    row('a', '2026-01-01', { tags: ['Work', 'easel:imported'] }),
    row('b', '2026-01-01', { tags: ['docs', 'Work'] }),
  ];
  expect(tagsOf(rows)).toEqual(['docs', 'Work']);
});

test('children follow their parent in the order launched, and stand alone without it', () => {
  const rows = [
    row('second', '2026-03-10T04:00', { parent: 'parent', depth: 1, createdAt: 2 }),
    row('orphan', '2026-03-10T03:00', { parent: 'gone', depth: 1 }),
    row('grandchild', '2026-03-10T02:00', { parent: 'first', depth: 2 }),
    row('first', '2026-03-10T01:00', { parent: 'parent', depth: 1, createdAt: 1 }),
    row('parent', '2026-03-10T00:00'),
  ];
  const lines = linesOf(rows, new Date('2026-03-10T05:00')).slice(1);
  expect(lines.map(({ key, level }) => '>'.repeat(level) + key).join(' ')).toBe(
    'orphan parent >first >>grandchild >second',
  );
});
