import { expect, test } from 'vitest';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { filterRows } from '$lib/ui/sidebar/listing';
import { AUTOMATION_RUNS } from './list-filter';

test.each([
  [{ runs: 'hide' }, 'pinned'],
  [{ runs: 'only' }, 'run child grandchild pinned'],
  [{ runs: 'hide', showArchived: true }, 'archived its-child pinned'],
] as const)('children are hidden and shown with their parent: %j', (filter, shown) => {
  const rows = Object.entries({
    run: { automation: { id: 'a', name: 'Daily' } },
    child: { parent: 'run', depth: 1 },
    grandchild: { parent: 'child', depth: 2 },
    archived: { archived: true },
    'its-child': { parent: 'archived', depth: 1 },
    pinned: { parent: 'archived', depth: 1, pinned: true },
  }).map(([id, extra]) => ({ id, ...extra }) as ConversationRow);
  expect(filterRows(rows, filter, [AUTOMATION_RUNS]).map(({ id }) => id)).toEqual(shown.split(' '));
});
