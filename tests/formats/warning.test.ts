/** A stored message with a file that its model could not be given. Its fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { Conversation } from '$lib/store/documents/conversation';
import { prepareFile, toAttachments } from '$lib/workspace/attachments';
import { startChat } from '../support/memory-app';

const FOLDER = 'tests/fixtures/format-2-warning';
const FIXTURE = `${FOLDER}/conversation.base64`;

async function writeFixture() {
  const { app, server, session } = await startChat();
  await session.newCanvas('beds.txt', 'Peas\n'.repeat(100));
  const forms = [await prepareFile(session.workspace, session.canvas)];
  const attachments = await toAttachments(session, forms, { id: 'small', contextWindow: 100, tools: false });
  server.reply('In March.');
  await app.runs.request(session, { kind: 'message', message: { text: 'When?', attachments } });
  mkdirSync(FOLDER);
  writeFileSync(
    FIXTURE,
    `${Buffer.from(Y.encodeStateAsUpdate(session.conversation.doc)).toString('base64')}\n`,
  );
}

test('its attachment still has its warning', async () => {
  if (process.env.WRITE_FORMAT_FIXTURES && !existsSync(FIXTURE)) await writeFixture();
  const doc = new Y.Doc();
  Y.applyUpdate(doc, Buffer.from(readFileSync(FIXTURE, 'utf8'), 'base64'));
  const message = Conversation.of(doc).path.value.find(({ kind }) => kind === 'user');
  expect(message.attachments).toMatchObject([
    { warning: 'small gets only the start of beds.txt, and has no tools to read the rest.' },
  ]);
});
