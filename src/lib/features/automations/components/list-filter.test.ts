import { expect, test } from 'vitest';
import { filterRows } from '$lib/ui/sidebar/listing';
import { AUTOMATION_RUNS } from './list-filter';

const run = (id: string) => ({ automation: { id, name: id } });
const ROWS = {
  chat: {},
  pinned: { pinned: true },
  a: run('a'),
  b: run('b'),
  pinnedB: { ...run('b'), pinned: true },
  archivedA: { ...run('a'), archived: true },
};

const CASES = [
  ['all', [], 'chat pinned a b pinnedB archivedA'],
  ['all', ['a'], 'chat pinned a b pinnedB archivedA'],
  ['hide', [], 'chat pinned pinnedB'],
  ['hide', ['a'], 'chat pinned pinnedB'],
  ['only', [], 'pinned a b pinnedB archivedA'],
  ['only', ['a'], 'pinned a pinnedB archivedA'],
  ['only', ['b'], 'pinned b pinnedB'],
  ['only', ['a', 'b'], 'pinned a b pinnedB archivedA'],
];

test.each(CASES)('%s of %j shows %s', (runs, automations, expected) => {
  const shown = (showArchived: boolean) =>
    Object.keys(ROWS)
      .filter(
        (name) => filterRows([ROWS[name]], { runs, automations, showArchived }, [AUTOMATION_RUNS]).length > 0,
      )
      .join(' ');
  expect(shown(true)).toBe(expected);
  expect(shown(false)).toBe(expected.replace(' archivedA', ''));
});
