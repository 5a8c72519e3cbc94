/** A stored conversation in which the agent moved a file. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { changesIn, filesAt } from '$lib/domain/conversation/folds';
import { Conversation } from '$lib/store/documents/conversation';
import { startWithFiles } from '../support/file-tools';

const FOLDER = 'tests/fixtures/format-2-moved';
const FIXTURE = `${FOLDER}/conversation.base64`;

async function writeFixture() {
  const { session, use } = await startWithFiles({ 'peas.txt': 'Sow in March.' });
  await use('move_file', { path: 'peas.txt', new_path: 'spring/peas.txt' });
  mkdirSync(FOLDER);
  writeFileSync(
    FIXTURE,
    `${Buffer.from(Y.encodeStateAsUpdate(session.conversation.doc)).toString('base64')}\n`,
  );
}

test('it still says where the file went, and where Undo puts it', async () => {
  if (process.env.WRITE_FORMAT_FIXTURES && !existsSync(FIXTURE)) await writeFixture();
  const doc = new Y.Doc();
  Y.applyUpdate(doc, Buffer.from(readFileSync(FIXTURE, 'utf8'), 'base64'));
  const path = Conversation.of(doc).path.value;
  expect([...filesAt(path).values()]).toMatchObject([{ path: 'spring/peas.txt' }]);
  expect(changesIn(path)).toMatchObject([{ movedFrom: 'peas.txt' }]);
});
