/** Where a file came from. The fixture is written once, and never again. */
import { expect, test } from 'vitest';
import { FileTable } from '$lib/store/documents/file-table';
import { describeByproduct } from '$lib/workspace/checkout/ignored';
import { openApp, openSession } from '../support/memory-app';
import { storedDocuments } from './stored-documents';

async function makeDocuments() {
  const { workspace } = await openSession(await openApp());
  for (const origin of ['attachment', 'picture', 'export', 'download', 'skill', undefined] as const)
    await workspace.write(`${origin ?? 'work'}.txt`, 'Text\n', { author: 'agent', origin });
  return { workspace: workspace.volume.table.doc };
}

test('stored files still say where they came from', async () => {
  const read = await storedDocuments('tests/fixtures/format-2-file-origins', makeDocuments);
  const files = [...new FileTable(read('workspace')).index.value.byPath.values()];
  expect(Object.fromEntries(files.map((file) => [file.path, describeByproduct(file)]))).toStrictEqual({
    'attachment.txt': 'Attached to a message',
    'picture.txt': 'A generated picture',
    'export.txt': 'An exported document',
    'download.txt': 'Saved output of a tool',
    'skill.txt': 'A copy of a skill’s file',
    'work.txt': undefined,
  });
});
