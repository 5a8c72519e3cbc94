/** A stored conversation that ended because its request was larger than the user's plan allows. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { Conversation } from '$lib/store/documents/conversation';
import { startChat } from '../support/memory-app';

const FOLDER = 'tests/fixtures/format-2-too-large';
const FIXTURE = `${FOLDER}/conversation.base64`;

async function writeFixture() {
  const { server, session, say } = await startChat({ preset: 'groq' });
  server.when(() => true, { error: 'too-large' });
  await say('What first?');
  const update = Y.encodeStateAsUpdate(session.conversation.doc);
  mkdirSync(FOLDER);
  writeFileSync(FIXTURE, `${Buffer.from(update).toString('base64')}\n`);
}

test('it still ends with that cause', async () => {
  if (process.env.WRITE_FORMAT_FIXTURES && !existsSync(FIXTURE)) await writeFixture();
  const doc = new Y.Doc();
  Y.applyUpdate(doc, Buffer.from(readFileSync(FIXTURE, 'utf8'), 'base64'));
  expect(Conversation.of(doc).path.value.at(-1)).toMatchObject({
    kind: 'error',
    cause: 'too-large',
    message: expect.stringContaining('plan allows'),
  });
});
