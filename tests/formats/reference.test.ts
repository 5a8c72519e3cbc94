/** A stored message with a reference to a part of a file. Its fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { passagesOf } from '$lib/agent/compaction/passages';
import { Conversation } from '$lib/store/documents/conversation';
import { referenceTo } from '$lib/workspace/references';
import { startChat } from '../support/memory-app';

const FOLDER = 'tests/fixtures/format-2-reference';
const FIXTURE = `${FOLDER}/conversation.base64`;

async function writeFixture() {
  const { app, server, session } = await startChat();
  await session.newCanvas('beds.txt', 'Peas\nBeans and leeks\n');
  const attachments = [
    referenceTo(
      session.canvas,
      { where: 'lines 1–2', lines: [1, 2], text: 'Peas\nBeans and leeks' },
      { contextWindow: 12 },
    ),
    referenceTo(session.canvas, { where: 'page 3', page: 3, text: '' }),
  ];
  server.reply('In March.');
  await app.runs.request(session, { kind: 'message', message: { text: 'When?', attachments } });
  mkdirSync(FOLDER);
  writeFileSync(
    FIXTURE,
    `${Buffer.from(Y.encodeStateAsUpdate(session.conversation.doc)).toString('base64')}\n`,
  );
}

test('its references still have their text and their places', async () => {
  if (process.env.WRITE_FORMAT_FIXTURES && !existsSync(FIXTURE)) await writeFixture();
  const doc = new Y.Doc();
  Y.applyUpdate(doc, Buffer.from(readFileSync(FIXTURE, 'utf8'), 'base64'));
  const message = Conversation.of(doc).path.value.find(({ kind }) => kind === 'user');
  expect(message.attachments.map(({ selection }) => selection)).toEqual([
    { where: 'lines 1–2', lines: [1, 2], cut: true },
    { where: 'page 3', page: 3 },
  ]);
  expect(passagesOf(message)[0]).toMatchObject({
    speaker: 'Selected in beds.txt, lines 1–2',
    text: 'Peas\nBeans ',
  });
});
