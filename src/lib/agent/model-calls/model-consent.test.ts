import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { configForProfile } from '$lib/domain/profiles';
import type { Approval } from '$lib/domain/run';
import { standingConsents } from '$lib/features/consents/standing-consents';
import { approvalIn, openSession, startChat } from '../../../../tests/support/memory-app';
import {
  call,
  childScript,
  launch,
  MODEL,
  startModelServer,
  TITLE,
  verdict,
} from '../../../../tests/support/servers/model-server';

const HOSTED = { connection: 'hosted', model: MODEL };

async function addHosted(app: App, id: string) {
  const server = await startModelServer();
  onTestFinished(() => server.close());
  await app.connections.save({
    id,
    name: id,
    preset: 'custom',
    baseUrl: server.url,
    models: [{ id: MODEL }],
  });
  app.settings.profiles.put({ id, name: id, model: { connection: id, model: MODEL } });
  return Object.assign(server, { host: new URL(server.url).host });
}

/** A conversation on Ollama that never asks about tool calls, with a hosted provider and an agent that uses it. */
async function localChat(models = [MODEL]) {
  const chat = await startChat({ preset: 'ollama', models });
  const { app, session } = chat;
  await app.connections.refresh(app.settings.connections.get('test')!);
  session.conversation.meta.update({ approval: 'never' });
  const hosted = await addHosted(app, 'hosted');
  const asked: Approval[] = [];
  const answerAll = (approved: boolean) =>
    app.runs.states.subscribe((states) => {
      for (const [id, { approval }] of states) {
        if (!approval || asked.some((each) => each.id === approval.id)) continue;
        asked.push(approval);
        app.runs.answer(id, approval.id, { approved });
      }
    });
  const last = () => session.conversation.path.value.at(-1);
  return { ...chat, hosted, asked, answerAll, last, meta: session.conversation.meta };
}

async function revokeAll(app: App) {
  for (const { revoke } of await standingConsents(app)) await revoke();
}

type Chat = Awaited<ReturnType<typeof localChat>>;

const ROUTES: Record<string, (chat: Chat) => Promise<void>> = {
  'a team member': ({ meta, server, hosted, say }) => {
    meta.update({ members: ['hosted'] });
    server.reply('@hosted, your turn');
    hosted.reply('Done');
    return say('Private');
  },
  'a judge': ({ app, session, meta, server, hosted }) => {
    meta.update({ title: 'Named' });
    app.settings.preferences.update({ helperModel: HOSTED });
    hosted.reply(verdict(0.5, 'More'), verdict(1));
    server.when(({ tools }) => !!tools, 'Work');
    server.when(({ tools }) => !tools, verdict(0.5, 'More'));
    return app.runs.request(session, { kind: 'goal', goal: { objective: 'Private', maxRounds: 2 } });
  },
  'a child': ({ server, hosted, say }) => {
    childScript(hosted, 'One', 'Done');
    childScript(hosted, 'Two', 'Done');
    server.reply(
      launch({ task: 'One', profile: 'hosted' }, { task: 'Two', profile: 'hosted' }),
      'Waiting',
      'Good',
    );
    return say('Private');
  },
  'a title': async ({ app, meta, server, say }) => {
    app.settings.preferences.update({ helperModel: HOSTED });
    server.reply('Hello');
    await say('Private');
    await vi.waitUntil(() => meta.value.title === TITLE, 10_000);
  },
  'a summary': async ({ app, session, meta, server, hosted, say }) => {
    meta.update({ title: 'Named' });
    app.settings.preferences.update({ helperModel: HOSTED });
    server.reply('One '.repeat(200), 'Two', 'Summary');
    hosted.reply('Summary');
    await say('Private');
    await say('More');
    await app.runs.request(session, { kind: 'compact' });
    expect(session.conversation.tree.ofKind('summary')).toHaveLength(1);
  },
  'the model of another profile': async ({ app, meta, server, hosted, say }) => {
    meta.update({ title: 'Named' });
    server.reply('Hello');
    hosted.reply('Hello');
    await say('Private');
    meta.update(configForProfile(app.settings.profiles.get('hosted')!, meta.value));
    await say('More');
  },
  'a picture': ({ app, server, say }) => {
    app.settings.preferences.update({ imageModel: HOSTED });
    server.reply(call('generate_image', { prompt: 'Private' }), 'Done');
    return say('Draw');
  },
};

describe.each(Object.entries(ROUTES))('a local conversation asks once before it goes to %s', (_, route) => {
  test.each([true, false])('approved: %s', async (approved) => {
    const chat = await localChat();
    chat.answerAll(approved);
    await route(chat);
    expect(chat.asked.map(({ label }) => label)).toEqual([expect.stringContaining(chat.hosted.host)]);
    expect(chat.hosted.traffic.length > 0).toBe(approved);
  });
});

test('a consent covers one conversation at one host, until it is revoked', async () => {
  const { app, meta, hosted, server, say, asked, answerAll, session } = await localChat();
  const other = await addHosted(app, 'other');
  answerAll(true);
  for (const each of [server, hosted, other]) each.when(() => true, 'Yes');
  meta.update({ members: ['hosted', 'other'], title: 'Named' });
  await say('@hosted One');
  await say('@hosted Two');
  expect(asked).toHaveLength(1);
  await say('@other Three');
  expect(asked).toHaveLength(2);

  const second = await openSession(app);
  second.conversation.meta.update({ members: ['hosted'] });
  await app.runs.request(second, { kind: 'message', message: { text: '@hosted Four' } });
  expect(asked).toHaveLength(3);

  const consents = await standingConsents(app);
  await consents.find(({ name, recipient }) => name === 'Named' && recipient === hosted.host)!.revoke();
  await say('@other Five');
  await say('@hosted Six');
  expect(asked).toHaveLength(4);

  const { deleteConversations } = await import('$lib/store/conversations/delete');
  const { readConsents } = await import('$lib/store/device/consents');
  await deleteConversations(app.store, [session.id]);
  await vi.waitUntil(async () => (await readConsents(app.store)).length === 1, 10_000);
});

test('after a refusal the other members answer, and going on asks again', async () => {
  const { app, session, meta, hosted, server, say, asked, answerAll, last } = await localChat();
  app.settings.profiles.put({ id: 'near', name: 'near' });
  meta.update({ members: ['hosted', 'near'] });
  answerAll(false);
  server.reply('First', 'Third, and @hosted too');
  await say('@all Private');
  expect([server.requests.length, asked.length]).toEqual([2, 1]);
  expect(last()).toMatchObject({
    cause: 'consent',
    message: `This conversation was not sent to ${hosted.host}.`,
  });
  await app.runs.request(session, { kind: 'resume' });
  expect([asked.length, hosted.traffic.length]).toEqual([2, 0]);
});

test('a hosted coordinator that the user has not addressed asks too', async () => {
  const { app, meta, hosted, server, say, asked, answerAll } = await localChat();
  app.settings.profiles.put({ id: 'near', name: 'near', model: { connection: 'test', model: MODEL } });
  meta.update({ profile: 'hosted', members: ['near'] });
  answerAll(false);
  server.reply('Over to @hosted');
  await say('@near Private');
  expect([asked.length, hosted.traffic.length]).toEqual([1, 0]);
  hosted.reply('Hello');
  await say('Now you');
  expect([asked.length, hosted.requests.length]).toEqual([1, 1]);
});

test('a hosted coordinator that the user has not addressed asks before it summarises for a member', async () => {
  const { app, session, meta, hosted, server, say, asked, answerAll } = await localChat();
  const near = { connection: 'test', model: MODEL };
  app.settings.profiles.put({ id: 'near', name: 'near', model: near });
  meta.update({ profile: 'hosted', members: ['near'], title: 'Named' });
  answerAll(false);
  server.when(({ tools }) => !tools, 'Summary');
  for (const each of [server, hosted]) each.when(() => true, 'Word '.repeat(1500));
  await say('@near Private');
  await say('@near More');
  app.connections.setWindow(near, 4000);
  await say('@near Again');
  expect([asked.map(({ label }) => label), hosted.traffic]).toEqual([
    [`Sending this conversation to ${hosted.host}`],
    [],
  ]);
  expect(asked[0].reasons[0]).toContain('A summary');
  expect(session.conversation.tree.ofKind('summary')).toHaveLength(1);
});

test('a consent for one member opens no other host, though the coordinator is hosted', async () => {
  const { app, meta, hosted, server, say, asked, answerAll } = await localChat();
  const other = await addHosted(app, 'other');
  app.settings.profiles.put({ id: 'near', name: 'near', model: { connection: 'test', model: MODEL } });
  meta.update({ profile: 'hosted', members: ['near', 'other'], title: 'Named' });
  answerAll(true);
  server.reply('Over to @other', 'Over to @hosted');
  other.reply('Over to @hosted');
  hosted.reply('Done', 'Done');
  await say('@near Private');
  expect(asked.map(({ label }) => label)).toEqual([
    `Sending this conversation to ${other.host}`,
    `Sending this conversation to ${hosted.host}`,
  ]);
  await revokeAll(app);
  await say('@near More');
  expect(asked).toHaveLength(3);
});

test.each(['a member', 'another profile'])(
  'picking one hosted model opens no other host to %s',
  async (route) => {
    const { app, meta, hosted, server, say, asked, answerAll } = await localChat();
    const other = await addHosted(app, 'other');
    meta.update({ title: 'Named', members: route === 'a member' ? ['other'] : [] });
    answerAll(false);
    for (const each of [server, hosted, other]) each.when(() => true, 'Yes');
    await say('Private');
    meta.update({ model: HOSTED });
    await say('Now hosted');
    expect([asked.length, hosted.requests.length]).toEqual([0, 1]);
    if (route === 'another profile')
      meta.update(configForProfile(app.settings.profiles.get('other')!, meta.value));
    await say('@other Go');
    expect([asked.length, other.traffic.length]).toEqual([1, 0]);
  },
);

test('a profile’s hosted model is asked about until the user approves or picks it', async () => {
  const chat = await localChat();
  const { app, session, meta, hosted, asked } = chat;
  chat.answerAll(false);
  await ROUTES['the model of another profile']!(chat);
  await app.runs.request(session, { kind: 'resume' });
  expect([asked.length, hosted.requests.length]).toEqual([2, 0]);
  meta.update({ model: HOSTED });
  await app.runs.request(session, { kind: 'resume' });
  expect([asked.length, hosted.requests.length]).toEqual([2, 1]);
});

test.each(['a judge', 'a summary'])('revoking stops %s that is about to try again', async (route) => {
  const chat = await localChat();
  chat.answerAll(true);
  chat.hosted.reply(async () => {
    await revokeAll(chat.app);
    return { error: 'rate-limit', retryAfter: 0.001 };
  });
  let askedBeforeRetry: number | undefined;
  chat.hosted.reply(() => {
    askedBeforeRetry = chat.asked.length;
    return verdict(1);
  });
  await ROUTES[route]!(chat);
  expect(askedBeforeRetry).toBe(2);
});

test('a conversation is local with a model that its local server does not list by that name', async () => {
  const chat = await localChat();
  chat.app.connections.removeModel({ connection: 'test', model: MODEL });
  chat.meta.update({ model: { connection: 'test', model: MODEL } });
  chat.answerAll(false);
  await ROUTES['a team member']!(chat);
  chat.app.settings.profiles.put({ id: 'near', name: 'near' });
  chat.meta.update({ members: ['near'] });
  chat.server.reply('Here');
  await chat.say('@near You');
  expect([chat.asked.length, chat.hosted.traffic.length]).toEqual([1, 0]);
});

test('a model that the user picks for the conversation, a member or its judge is not asked about', async () => {
  const { app, session, meta, hosted, server, say, asked, answerAll } = await localChat();
  answerAll(false);
  server.when(() => true, 'Local');
  hosted.reply('Member', 'Work', verdict(1), 'Own');
  app.settings.profiles.put({ id: 'near', name: 'near' });
  meta.update({ members: ['near'], memberModels: { near: HOSTED }, judge: HOSTED, title: 'Named' });
  await say('@near One');
  await app.runs.request(session, { kind: 'goal', goal: { objective: 'Two', maxRounds: 1 } });
  meta.update({ model: HOSTED });
  await say('Three');
  expect([asked.length, hosted.requests.length]).toEqual([0, 4]);
});

test('a local child asks before its own child goes to a hosted model', async () => {
  const { hosted, server, say, asked, answerAll } = await localChat();
  answerAll(false);
  childScript(server, 'Outer', launch({ task: 'Inner', profile: 'hosted' }), 'Done');
  server.reply(launch({ task: 'Outer' }), 'Waiting', 'Good');
  await say('Private');
  expect([asked.length, hosted.traffic.length]).toEqual([1, 0]);
});

test('the question about a title gives way to the next message, and to Stop', async () => {
  const { app, session, meta, hosted, server, say } = await localChat();
  app.settings.preferences.update({ helperModel: HOSTED });
  server.reply('One', 'Two', 'Three');
  void say('Private');
  await approvalIn(app, session);
  await say('More');
  await vi.waitUntil(() => meta.value.title === TITLE, 10_000);

  const second = await openSession(app);
  const ended = app.runs.request(second, { kind: 'message', message: { text: 'Private' } });
  await approvalIn(app, second);
  app.runs.stop(second.id);
  await ended;
  expect(second.conversation.path.value.at(-1)).toMatchObject({ text: 'Three', end: 'done' });
  expect(hosted.traffic).toEqual([]);
});

describe('a model that Ollama passes on', () => {
  const REMOTE = { connection: 'test', model: 'remote-large' };

  test('is hosted, by its details or by its name', async () => {
    const { app } = await localChat([MODEL, REMOTE.model, 'large:120b-cloud']);
    const { models } = app.settings.connections.get('test')!;
    expect(models.map(({ local, remoteHost }) => [local, remoteHost])).toEqual([
      [true, undefined],
      [undefined, 'cloud.test'],
      [undefined, 'ollama.com'],
    ]);
  });

  test.each([
    ['local', 'hosted'],
    ['local', 'local'],
    ['hosted', 'local'],
  ])('asks before it gets a child of a %s conversation, if it was stored as %s', async (parent, stored) => {
    const { app, meta, hosted, server, say, asked, answerAll } = await localChat([MODEL, REMOTE.model]);
    if (parent === 'hosted') meta.update({ model: HOSTED });
    if (stored === 'local') app.connections.learn(REMOTE, { local: true, remoteHost: undefined });
    app.settings.profiles.put({ id: 'large', name: 'Large', model: REMOTE });
    answerAll(false);
    server.when(({ model }) => model === REMOTE.model, 'Leaked');
    (parent === 'hosted' ? hosted : server).reply(
      launch({ task: 'Private', profile: 'Large' }),
      'Waiting',
      'Good',
    );
    await say('Go');
    expect(asked.map(({ label }) => label)).toEqual([expect.stringContaining('cloud.test')]);
    expect(server.requests.filter(({ model }) => model === REMOTE.model)).toEqual([]);
  });

  test('stops at a limit in dollars', async () => {
    const { meta, server, say, last } = await localChat([MODEL, REMOTE.model]);
    meta.update({ model: REMOTE, limit: { cost: 0.01 }, title: 'Named' });
    server.reply({ text: 'Long', usage: { input: 5000, output: 10 } }, 'Again');
    await say('One');
    await say('Two');
    expect(last()).toMatchObject({ kind: 'error', cause: 'limit' });
  });
});
