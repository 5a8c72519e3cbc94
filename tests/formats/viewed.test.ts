/** A stored conversation with a continued reply, and a queued message that names the version it was sent in. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { lastWholeReply } from '$lib/domain/conversation/continuation';
import { Conversation } from '$lib/store/documents/conversation';
import { startChat } from '../support/memory-app';

const FOLDER = 'tests/fixtures/format-2-viewed';
const FIXTURE = `${FOLDER}/conversation.base64`;

async function writeFixture() {
  const { app, server, session, say } = await startChat();
  const { conversation } = session;
  server.reply({ text: 'Sow the pe', end: 'length' }, 'Sow the peas.');
  await say('What first?');
  await app.runs.request(session, { kind: 'resume' });
  const queued = say('And then?');
  const update = Y.encodeStateAsUpdate(conversation.doc);
  await queued;
  mkdirSync(FOLDER);
  writeFileSync(FIXTURE, `${Buffer.from(update).toString('base64')}\n`);
}

test('its reply still reads as one, and its message still follows that reply', async () => {
  if (process.env.WRITE_FORMAT_FIXTURES && !existsSync(FIXTURE)) await writeFixture();
  const doc = new Y.Doc();
  Y.applyUpdate(doc, Buffer.from(readFileSync(FIXTURE, 'utf8'), 'base64'));
  const { path, inbox } = Conversation.of(doc);
  const reply = lastWholeReply(path.value)!;
  expect(reply.text).toBe('Sow the peas.');
  expect(inbox.value).toMatchObject([{ kind: 'message', viewed: reply.id }]);
});
