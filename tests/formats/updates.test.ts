/** What Update from branch records. The fixture is written once, and never again. */
import { expect, test } from 'vitest';
import { explainProposal } from '$lib/domain/proposals';
import { candidatesOf } from '$lib/features/commits/candidates';
import { pushCommit } from '$lib/features/commits/push';
import { FileTable } from '$lib/store/documents/file-table';
import { checkoutIn } from '$lib/store/documents/stored-checkout';
import { openApp, openSession } from '../support/memory-app';
import { onMovingBranch } from '../support/servers/moving-branch';
import { storedDocuments } from './stored-documents';

async function makeDocuments() {
  const session = await openSession(await openApp());
  const { volume } = session.workspace;
  const base = { lines: 'base\n', whole: Uint8Array.of(255), here: 'base\n', there: 'base\n' };
  const { edit, push, update, tree, host, opened } = await onMovingBranch(session, base);
  await edit({ lines: 'ours\n', added: 'ours\n' });
  await pushCommit(volume, host, {
    parent: opened,
    branch: 'work',
    message: 'Ours',
    files: await candidatesOf(tree()),
  });
  await edit({ whole: Uint8Array.of(254), here: null, there: 'ours\n' });
  await push({ lines: 'theirs\n', whole: Uint8Array.of(253), here: 'theirs\n', there: null });
  await update('main');
  return { workspace: volume.table.doc };
}

test('a stored update still has its clashes, and the branch’s lines still wait for review', async () => {
  const read = await storedDocuments('tests/fixtures/format-2-updates', makeDocuments);
  const table = new FileTable(read('workspace'));
  expect(checkoutIn(table)!.history.at(-1)).toMatchObject({
    kind: 'update',
    diverged: true,
    changes: [
      { path: 'added', origin: null },
      { path: 'here', clash: 'deleted-here' },
      { path: 'lines', clash: 'lines', origin: { path: 'lines' } },
      { path: 'there', clash: 'deleted-there' },
      { path: 'whole', clash: 'whole' },
    ],
  });
  expect(table.proposals.value.map(explainProposal)).toEqual([
    expect.stringMatching(/^The update from the branch/),
  ]);
});
