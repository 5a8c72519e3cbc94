import { expect, test } from 'vitest';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { deletionScope } from './deletion-scope';

const rows = [
  { id: 'Parent' },
  { id: 'Shared', parent: 'Parent', workspace: 'Parent' },
  { id: 'Alone' },
  { id: 'Lead', project: 'p' },
  { id: 'Isolated', parent: 'Lead' },
  { id: 'Branch', origin: 'Lead' },
].map((row) => ({ title: row.id, workspace: row.id, ...row }) as ConversationRow);

test.each([
  ['Alone', 'Its messages and files are deleted, and any run stops.'],
  ['Parent', 'Its messages are deleted, and any run stops. Its files stay, since “Shared” shares them.'],
  [
    'Shared',
    'Its messages are deleted, and any run stops. Its files stay, since “Parent” shares them. What a child has reported to its parent stays there.',
  ],
  ['Parent Shared', 'Their messages and files are deleted, and any run stops.'],
  [
    'Parent Alone',
    'Their messages and files are deleted, and any run stops. The files that “Shared” shares with them stay.',
  ],
  [
    'Lead',
    'Its messages and files are deleted, and any run stops. The child “Isolated” stays, with its own messages and files. The branch “Branch” stays, with its own messages and files. Project files stay.',
  ],
])('deleting %s', (ids, scope) => {
  const doomed = rows.filter(({ id }) => ids.split(' ').includes(id));
  expect(deletionScope(doomed, rows)).toBe(scope);
});
