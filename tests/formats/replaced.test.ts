/** A download that names the file which was written in its place. The fixture is written once, and never again. */
import { expect, test } from 'vitest';
import { encodeText } from '$lib/base/text';
import { FileTable } from '$lib/store/documents/file-table';
import { Snapshot } from '$lib/workspace/scripts/snapshot';
import { giveCheckout } from '../support/checkout';
import { openApp, openSession } from '../support/memory-app';
import { storedDocuments } from './stored-documents';

test('a workspace still knows which file replaced one that had not been downloaded', async () => {
  const stored = await storedDocuments('tests/fixtures/format-2-replaced', async () => {
    const session = await openSession(await openApp());
    const remote = { host: 'gitea', address: 'http://127.0.0.1:9/api/v1', repository: 'o/r' } as const;
    await giveCheckout(session, { 'big.csv': { content: 'rows\n', absence: 'large' } }, { remote });
    for (const text of ['other\n', 'rows\n']) {
      const snapshot = await Snapshot.take(session.workspace);
      await snapshot.save({ changed: new Map([['big.csv', encodeText(text)]]), refused: [] });
    }
    return { workspace: session.workspace.volume.table.doc };
  });
  const { downloads, index } = new FileTable(stored('workspace'));
  expect(downloads.get('big.csv')?.replacedBy).toBe(index.value.byPath.get('big.csv')!.id);
});
