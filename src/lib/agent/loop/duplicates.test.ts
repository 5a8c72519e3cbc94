/** Requests that come twice, or from another version than the one that runs. */
import { expect, test } from 'vitest';
import { until } from '$lib/base/signal';
import type { InboxRequest } from '$lib/domain/conversation/conversation';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { gate } from '../../../../tests/support/servers/model-server';

async function start() {
  const chat = await startChat();
  const { conversation } = chat.session;
  conversation.meta.update({ title: 'Named' });
  return {
    ...chat,
    conversation,
    texts: () => conversation.path.value.flatMap((event) => ('text' in event ? event.text : [])),
    question: () => conversation.path.value.find(({ kind }) => kind === 'user'),
    ask: (request: InboxRequest) => chat.app.runs.request(chat.session, request),
  };
}

test.each([
  ['Retry', { error: 'key' }, () => ({ kind: 'resume' })],
  ['Continue', { text: 'Half', end: 'length' }, () => ({ kind: 'resume' })],
  ['Regenerate', 'One', ({ id }) => ({ kind: 'resume', after: id })],
  ['an edit', 'One', ({ parent }) => ({ kind: 'message', message: { text: 'Edited' }, after: parent })],
  ['Compact', 'Words and words. '.repeat(600), () => ({ kind: 'compact' })],
] as const)('%s, asked for twice here and once in another tab, is done once', async (_, first, requestOf) => {
  const { app, server, session, conversation, say, ask, question } = await start();
  const hold = gate();
  server.reply(first, { text: [hold, 'Second'] }, 'Third');
  await say('Go');
  const other = await openApp(app.store.db.name);
  const there = await openSession(other, session.id);
  const request = requestOf(question());

  const asked = [ask(request), ask(request)];
  await hold.reached;
  asked.push(other.runs.request(there, request));
  await other.store.saved();
  await app.store.refresh();
  hold.release();
  await Promise.all(asked);
  expect(server.requests).toHaveLength(2);
  expect(conversation.inbox.value).toEqual([]);
});

test('Continue at a limit gives one allowance, also from a tab that had not heard of the first', async () => {
  const { server, conversation, say, ask, texts, app } = await start();
  conversation.meta.update({ limit: { tokens: 50_000 } });
  const costly = (text: string) => ({ text, usage: { input: 50_000, output: 1 } });
  server.reply(costly('One'), costly('Two'), costly('Three'));
  await say('First');
  await say('Second');
  const viewed = conversation.path.value.at(-1).id;
  const request = { kind: 'resume', pastLimit: true } as const;
  await Promise.all([ask(request), ask(request)]);
  conversation.inbox.put({ ...request, id: 'late', time: 1, device: app.store.deviceId, viewed });
  await say('Third');
  expect(texts()).toEqual(['First', 'One', 'Second', 'Two', 'Third']);
  expect(conversation.path.value.at(-1)).toMatchObject({ cause: 'limit' });
});

test('a message goes to the version that was on screen when it was sent', async () => {
  const { server, conversation, say, ask, texts, question } = await start();
  const hold = gate();
  const working = { text: ['Working', hold], toolCalls: [{ name: 'list_files', arguments: {} }] };
  server.reply('Old answer', working, 'New answer', 'Reply');
  await say('Old');
  const old = question();
  const running = ask({ kind: 'message', message: { text: 'New' }, after: old.parent });
  await until(conversation.streams, ([stream]) => !!stream?.text);
  const edited = question();

  conversation.meta.update({ head: old.id });
  const sent = [say('To the old'), say('To the old')];
  conversation.meta.update({ head: edited.id });
  sent.push(say('To the new'));
  hold.release();
  await Promise.all([running, ...sent]);

  expect(texts()).toEqual(['New', 'Working', 'To the new', 'New answer']);
  conversation.meta.update({ head: old.id });
  expect(texts()).toEqual(['Old', 'Old answer', 'To the old', 'To the old', 'Reply']);
});
