import { afterEach, expect, test, vi } from 'vitest';
import { until } from '$lib/base/signal';
import { deleteConversations } from '$lib/store/conversations/delete';
import { giveConsent } from '$lib/store/device/consents';
import { conversationDoc } from '$lib/store/documents/document-ids';
import type { Session } from '$lib/workspace/session';
import { openSession, startChat } from '../../../../tests/support/memory-app';
import { call, gate, lastText, MODEL } from '../../../../tests/support/servers/model-server';
import { branch } from '../branch';
import { spentToday } from './spend';

const step = { toolCalls: [{ name: 'list_files', arguments: {} }], usage: { input: 900, output: 100 } };
const answer = { text: 'Done', usage: { input: 900, output: 100 } };
const last = ({ conversation }: Session) => conversation.path.value.at(-1);

/** Each scripted reply is 1,000 tokens, and costs a dollar if the price is known. */
async function start({ priced = true } = {}) {
  const chat = await startChat();
  const { app } = chat;
  if (priced)
    app.connections.learn({ connection: 'test', model: MODEL }, { price: { input: 1000, output: 1000 } });
  chat.session.conversation.meta.update({ title: 'Named' });
  return {
    ...chat,
    sayIn: (session: Session) => {
      session.conversation.meta.update({ title: 'Named' });
      return app.runs.request(session, { kind: 'message', message: { text: 'Go' } });
    },
    goOn: (session: Session) => app.runs.request(session, { kind: 'resume', pastLimit: true }),
  };
}

afterEach(() => vi.useRealTimers());

test.each([
  [true, { cost: 2 }, '$2.00'],
  [false, { tokens: 2000 }, '2,000 tokens'],
  [false, { cost: 0.01 }, '2,000 tokens'],
])(
  'a limit pauses the run, and only consent allows as much again (priced: %s, %o)',
  async (priced, limit, words) => {
    const { app, server, session, say, goOn } = await start({ priced });
    app.settings.preferences.update({ conversationLimit: limit });
    server.reply(step, step, step, step, answer);
    await say('Go');
    expect(last(session)).toMatchObject({ cause: 'limit', message: expect.stringContaining(words) });
    await app.runs.request(session, { kind: 'resume' });
    expect(server.requests).toHaveLength(2);

    await goOn(session);
    expect(server.requests).toHaveLength(4);
    await goOn(session);
    expect(last(session)).toMatchObject({ text: 'Done' });
  },
);

test('replaced replies and summaries count, and a branch starts from nothing', async () => {
  const { app, server, session, say, sayIn } = await start();
  app.settings.preferences.update({ conversationLimit: { cost: 3 } });
  server.reply(answer, answer, answer, answer);
  await say('Go');
  await app.runs.request(session, { kind: 'resume', after: last(session)!.parent });
  await app.runs.request(session, { kind: 'compact' });
  const copy = await openSession(app, await branch(app, session, last(session)!.id));
  await say('More');
  expect(last(session)).toMatchObject({ cause: 'limit' });

  await sayIn(copy);
  expect(last(copy)).toMatchObject({ text: 'Done' });
  expect((await spentToday(app.store)).cost).toBe(4);
});

test('a child spends from its parent’s limit, and counts once for the day', async () => {
  const { app, server, session, say, sayIn, goOn } = await start();
  session.conversation.meta.update({ limit: { cost: 2 } });
  server.reply(answer, step, answer);
  await say('Go');
  const child = await openSession(app);
  child.conversation.meta.update({ parent: session.id });
  await sayIn(child);
  expect(last(child)).toMatchObject({ cause: 'limit' });
  await goOn(child);
  expect(session.conversation.spend.value.map(({ purpose }) => purpose)).toEqual(['reply', 'child', 'child']);
  expect((await spentToday(app.store)).cost).toBe(3);
});

test('the daily limit spans conversations, outlasts their deletion, and lifts the next day', async () => {
  const { app, server, session, say, sayIn } = await start();
  vi.setSystemTime(new Date(2030, 0, 1, 23));
  app.settings.preferences.update({ dailyLimit: { cost: 1 } });
  server.reply(answer, answer);
  await say('Go');
  await deleteConversations(app.store, [session.id]);
  const other = await openSession(app);
  await sayIn(other);
  expect(last(other)).toMatchObject({ message: expect.stringContaining('daily spending limit of $1.00') });

  vi.setSystemTime(new Date(2030, 0, 2, 1));
  await app.runs.request(other, { kind: 'resume' });
  expect(last(other)).toMatchObject({ text: 'Done' });
});

test('a stopped reply counts by an estimate', async () => {
  const { app, server, session, say } = await start();
  server.reply({ text: ['Half an answer', gate()] });
  const saying = say('Go');
  await until(session.conversation.streams, ([stream]) => !!stream?.text);
  app.runs.stop(session.id);
  await saying;
  expect(session.conversation.spend.value).toMatchObject([{ usage: { estimated: true, output: 4 } }]);
  expect((await spentToday(app.store)).cost).toBeGreaterThan(0);
});

test('at a limit, no title or summary is paid for', async () => {
  const { app, server, session, say } = await start();
  session.conversation.meta.update({ title: undefined, limit: { cost: 1 } });
  server.reply(answer);
  await say('Go');
  await app.runs.request(session, { kind: 'compact' });
  expect(last(session)).toMatchObject({
    cause: 'summary',
    message: expect.stringContaining('limit of $1.00'),
  });
  expect(session.conversation.spend.value.map(({ purpose }) => purpose)).toEqual(['reply']);
  expect(server.titleRequests).toEqual([]);
});

test('a local model counts toward, and is paused by, only a limit in tokens', async () => {
  const { app, server, session, say } = await start({ priced: false });
  const { meta } = session.conversation;
  const setLocal = (local: boolean) => app.connections.learn({ connection: 'test', model: MODEL }, { local });
  const endOfTurn = async () => (await say('Go'), last(session)!.kind);
  server.when(() => true, answer);
  meta.update({ limit: { cost: 0.005 } });
  const ends = [];
  for (const local of [true, true, false, false, true]) {
    setLocal(local);
    ends.push(await endOfTurn());
  }
  meta.update({ limit: { tokens: 4000 } });
  ends.push(await endOfTurn());
  expect(ends).toEqual(['assistant', 'assistant', 'assistant', 'error', 'assistant', 'error']);
});

test('a local model past a limit gets no paid picture or summary', async () => {
  const { app, server, session, say } = await start({ priced: false });
  const paid = { connection: 'test', model: 'paid' };
  const local = { connection: 'test', model: MODEL };
  app.connections.learn(local, { local: true });
  const subject = { kind: 'model', doc: conversationDoc(session.id), id: '' } as const;
  await giveConsent(app.store, { ...subject, recipient: new URL(server.url).host });
  app.settings.preferences.update({ conversationLimit: { cost: 1 }, imageModel: paid, helperModel: paid });
  session.conversation.spend.put({
    id: 's',
    time: 1,
    purpose: 'reply',
    model: paid,
    usage: { input: 1, output: 1, cost: 1 },
  });
  server.reply(call('generate_image', { prompt: 'A fox' }), 'No picture. '.repeat(200), {
    error: 'overflow',
  });
  await say('Draw');
  expect(lastText(server.requests[1])).toContain('limit of $1.00');
  await say('More');
  expect(last(session)).toMatchObject({ cause: 'limit' });
  expect(server.requests.map(({ model }) => model)).toEqual([MODEL, MODEL, MODEL]);
});

test.each(['dailyLimit', 'conversationLimit'] as const)(
  'going past a %s does not raise the one that is set next',
  async (kind) => {
    const { app, server, session, say, goOn } = await start();
    app.settings.preferences.update({ [kind]: { cost: 5 } });
    server.reply(step, step, step, step, step, answer);
    await say('Go');
    await goOn(session);
    expect((await spentToday(app.store)).cost).toBe(6);

    app.settings.preferences.update({ [kind]: { cost: 7 } });
    server.when(() => true, step);
    await say('More');
    expect(last(session)).toMatchObject({ cause: 'limit', message: expect.stringContaining('$7.00') });
    expect((await spentToday(app.store)).cost).toBe(7);
  },
);
