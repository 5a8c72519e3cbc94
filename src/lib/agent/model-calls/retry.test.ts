import { beforeEach, expect, test, vi } from 'vitest';
import { until } from '$lib/base/signal';
import { goalAt } from '$lib/features/goals/log';
import { startChat } from '../../../../tests/support/memory-app';
import { asksForTitle, MODEL, verdict } from '../../../../tests/support/servers/model-server';

const waits = vi.hoisted((): number[] => []);
vi.mock('$lib/base/async', async (original) => ({
  ...(await original<object>()),
  delay: (ms: number) => Promise.resolve(void waits.push(ms)),
}));
beforeEach(() => void (waits.length = 0));

async function start(options?: Parameters<typeof startChat>[0]) {
  const chat = await startChat(options);
  chat.session.conversation.meta.update({ title: 'Named' });
  return {
    ...chat,
    path: () => chat.session.conversation.path.value.filter(({ kind }) => kind !== 'context'),
  };
}

test.each(['custom', 'openai', 'anthropic'])(
  '%s: a reply starts over after the server’s own errors',
  async (preset) => {
    const { server, session, say, path } = await start({ preset });
    server.reply({ status: 500 }, { text: 'Half', end: 'error' }, { reasoning: 'Hmm', end: 'drop' }, 'Whole');
    await say('Hi');
    expect(path()).toMatchObject([{ kind: 'user' }, { text: 'Whole', end: 'done' }]);
    expect(session.conversation.tree.ofKind('assistant')).toHaveLength(1);
    expect(server.requests[3]).toEqual(server.requests[0]);
    expect(session.conversation.spend.value).toHaveLength(3);
  },
);

test('Gemini is asked again at once for a call that came out malformed, and both count at today’s price', async () => {
  const { app, server, session, say, path } = await start({ preset: 'gemini', models: ['gemini-3.8-flash'] });
  app.settings.preferences.update({ defaultModel: { connection: 'test', model: 'gemini-3.8-flash' } });
  const choices = [{ delta: {}, finish_reason: 'function_call_filter: MALFORMED_FUNCTION_CALL' }];
  server.reply(
    { frames: [{ choices, usage: { prompt_tokens: 1e6 } }] },
    { text: 'Done', usage: { input: 1e6, output: 0 } },
  );
  await say('Hi');
  expect([path().at(-1), waits]).toMatchObject([{ text: 'Done' }, [0]]);
  expect(session.conversation.spend.value.map(({ usage }) => usage.cost)).toEqual([1.5, 1.5]);
});

test('the fourth failure is final, and what it brought stays', async () => {
  const { server, say, path } = await start();
  server.when(() => true, { text: 'Half', end: 'error' });
  await say('Hi');
  expect(waits).toEqual([2000, 6000, 15_000]);
  expect(path()).toMatchObject([{ kind: 'user' }, { text: 'Half', end: 'cut' }, { kind: 'error' }]);
});

test.each([
  ['every further try fails', { status: 500 }],
  ['the next try is refused for good', { error: 'credit' }],
] as const)('a reply that was dropped comes back when %s', async (_, refusal) => {
  const { server, session, say, path } = await start();
  const first = [{ text: 'Nearly all', end: 'error' } as const];
  server.when(
    () => true,
    () => first.shift() ?? refusal,
  );
  await say('Hi');
  expect(path()).toMatchObject([{ kind: 'user' }, { text: 'Nearly all', end: 'cut' }, { kind: 'error' }]);
  expect(session.conversation.spend.value).toHaveLength(1);
});

test('a reply that was dropped comes back when the user stops the countdown', async () => {
  const { app, server, session, say, path } = await start();
  server.reply({ text: 'Nearly all', end: 'error' });
  app.runs.states.subscribe((states) => states.get(session.id)?.retry && app.runs.stop(session.id));
  await say('Hi');
  expect(path()).toMatchObject([{ kind: 'user' }, { text: 'Nearly all', end: 'stopped' }]);
});

test('a judge and a summary outlast a server’s error', async () => {
  const { app, server, session, path } = await start();
  server.reply('Done. '.repeat(2000), { status: 500 }, { text: '{', end: 'error' }, verdict(1));
  await app.runs.request(session, { kind: 'goal', goal: { objective: 'Work', maxRounds: 1 } });
  expect(goalAt(session.conversation.path.value)?.end).toBe('complete');
  server.reply({ status: 500 }, { text: 'Half', end: 'drop' }, 'The gist');
  await app.runs.request(session, { kind: 'compact' });
  expect(path().at(-1)).toMatchObject({ kind: 'summary', text: 'The gist' });
});

test('a title outlasts a server’s error, and leaves room for the least reasoning that the model allows', async () => {
  const { app, server, session, say } = await startChat();
  app.connections.learn({ connection: 'test', model: MODEL }, { efforts: ['low', 'high'] });
  const failures = [{ status: 500 }, { status: 400 }];
  server.when(
    asksForTitle,
    ({ max_tokens: most }) =>
      failures.shift() ?? (most < 1000 ? { reasoning: 'Hmm', end: 'length' } : 'Kites'),
  );
  server.reply('Hello');
  await say('Hi');
  await until(session.conversation.meta, ({ title }) => title === 'Kites');
  expect(server.titleRequests.map((request) => request.reasoning_effort)).toEqual(['low', 'low', undefined]);
});
