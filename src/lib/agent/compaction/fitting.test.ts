import { describe, expect, test } from 'vitest';
import { fromBase64 } from '$lib/base/bytes';
import type { ConversationEvent, NewEvent, UserMessage } from '$lib/domain/conversation/events';
import { omissionsIn, summariesIn } from '$lib/domain/conversation/summaries';
import { launchAutomation } from '$lib/features/automations/launch';
import { openSession, startChat } from '../../../../tests/support/memory-app';
import { PNG_BASE64 } from '../../../../tests/support/samples/exports';
import {
  call,
  gate,
  lastText,
  MODEL,
  systemText,
  verdict,
  type ChatRequest,
} from '../../../../tests/support/servers/model-server';
import { promptTokens, tokensAskedFor } from '../../../../tests/support/strict-window';

const model = { connection: 'test', model: MODEL };
const PASTE = `Find the fault. ${'A line of a long log.\n'.repeat(727)}What is it?`;
const REJECTION = { status: 400, body: { error: { message: 'Could not process this block' } } };
const isSummary = (request: ChatRequest) => systemText(request).startsWith('Summarise');
const holds = (text: string) => (request: ChatRequest) => JSON.stringify(request.messages).includes(text);

async function start(contextWindow?: number, preset?: string) {
  const chat = await startChat({ models: [MODEL, 'other'], ...(preset && { preset }) });
  const { app, server, session } = chat;
  app.connections.learn(model, { contextWindow });
  const path = () => session.conversation.path.value;
  return {
    ...chat,
    path,
    last: () => path().at(-1)!,
    sent: () => JSON.stringify(server.requests.at(-1)!.messages),
    goOn: () => app.runs.request(session, { kind: 'resume' }),
    send: (message: UserMessage) => app.runs.request(session, { kind: 'message', message }),
    picture: async () => ({ hash: await session.putBlob(fromBase64(PNG_BASE64)), mediaType: 'image/png' }),
  };
}

describe('a message that is too long for the window', () => {
  type Chat = Awaited<ReturnType<typeof start>>;
  const routes: Record<string, (chat: Chat) => Promise<unknown>> = {
    sent: ({ say }) => say(PASTE),
    edited: ({ app, session }) =>
      app.runs.request(session, { kind: 'message', message: { text: PASTE }, after: null }),
    async queued({ server, say }) {
      const hold = gate();
      server.reply({ text: ['Working', hold] });
      const working = say('Work');
      await hold.reached;
      const queued = say(PASTE);
      hold.release();
      await Promise.all([working, queued]);
    },
    async 'retried with a smaller model'({ app, server, session, say, goOn }) {
      session.conversation.meta.update({ model: { ...model, model: 'other' } });
      server.reply({ error: 'credit' });
      await say(PASTE);
      session.conversation.meta.update({ model: app.settings.preferences.value.defaultModel });
      await goOn();
    },
    'a goal': ({ app, session }) =>
      app.runs.request(session, { kind: 'goal', goal: { objective: PASTE, maxRounds: 1 } }),
  };

  test.each(Object.keys(routes))(
    'is refused for nothing, and one press makes it a file: %s',
    async (route) => {
      const chat = await start(4096);
      const { server, session, say, last, goOn, path } = chat;
      server.when((request) => systemText(request).includes('judge'), verdict(1));
      server.when(isSummary, 'A summary');
      server.reply('Hello');
      await say('hi');
      await routes[route](chat);
      expect(last()).toMatchObject({
        cause: 'too-long',
        message: expect.stringMatching(/about [\d,]+ tokens, and test-model has room for/),
      });
      expect(server.requests.filter((request) => request.model === MODEL).filter(holds('long log'))).toEqual(
        [],
      );

      const before = server.requests.length;
      server.reply(call('read_file', { path: 'message.txt', end_line: 3 }), 'Found it');
      await goOn();
      expect(JSON.stringify(server.requests[before].messages)).toMatch(
        /Find the fault.*What is it\?.*message\.txt/,
      );
      expect(path()).toContainEqual(expect.objectContaining({ text: 'Found it' }));
      expect(path()).toContainEqual(expect.objectContaining({ kind: 'user', text: PASTE }));
      expect(await session.workspace.readText(session.workspace.find('message.txt')!.id)).toBe(PASTE);
    },
  );

  test('goes whole to a larger model, is removed by Dismiss, and is not in the way of the next', async () => {
    const { app, server, session, say, last, goOn, path, sent } = await start(4096);
    await say(PASTE);
    await app.runs.request(session, { kind: 'dismiss', error: last().id });
    expect(path()).toEqual([]);

    server.reply('Short', 'Whole');
    await say(PASTE);
    await say('Never mind');
    expect(last()).toMatchObject({ text: 'Short' });
    expect(omissionsIn(path())).toMatchObject([{ cause: 'window' }]);

    await say(`Again: ${PASTE}`);
    app.connections.setWindow(model, 100_000);
    await goOn();
    expect(lastText(server.requests.at(-1)!)).toContain(`Again: ${PASTE}`);
    expect(sent()).not.toContain('left out');
  });

  test('stops an automation with the same offer', async () => {
    const { app, server } = await start(4096);
    const when = { schedule: '0 9 * * *', missed: 'skip', device: app.store.deviceId, since: 0 } as const;
    await launchAutomation(app, { id: 'a', kind: 'prompt', text: PASTE, ...when });
    const [{ id }] = await app.store.db.list.toArray();
    expect((await openSession(app, id)).conversation.path.value.at(-1)).toMatchObject({ cause: 'too-long' });
    expect(server.requests).toEqual([]);
  });

  test('is never cut when its answer would replace a file’s text', async () => {
    const { server, send, goOn, last } = await start(4096);
    await send({ text: 'Fix Grammar', instruction: PASTE, target: { id: 'f', path: 'a.md', hash: 'h' } });
    await goOn();
    expect(last()).toMatchObject({ message: expect.stringContaining('Select less') });
    expect(server.requests).toEqual([]);
  });

  test('stays whole at every step of an AI Action', async () => {
    const { server, session, send } = await start(4096);
    await session.workspace.write('notes.txt', PASTE, { author: 'user' });
    server.when(isSummary, 'A summary');
    server.reply(call('read_file', { path: 'notes.txt' }), { error: 'credit' });
    const instruction = `${'Some text to mend. '.repeat(400)}The end.`;
    await send({ text: 'Fix Grammar', instruction, target: { id: 'f', path: 'a.md', hash: 'h' } });
    expect(server.requests.map(holds(instruction))).toEqual([true, true]);
    expect(promptTokens(server.requests[1])).toBeLessThan(4096);
  });

  test.each([
    ['Сегодня обсуждали план продаж, отчёт нужен к пятнице. ', 90],
    ['今天的会议讨论了下个季度的销售计划，', 120],
    ['😀🎉🚀🧪', 270],
  ])('is judged by a small vocabulary for a local model: %s', async (words, times) => {
    const { app, server, say, last } = await start(4096);
    server.reply('Hosted');
    await say(words.repeat(times));
    expect(last()).toMatchObject({ text: 'Hosted' });
    app.connections.learn(model, { local: true });
    await say(words.repeat(times));
    expect(last()).toMatchObject({ cause: 'too-long' });
  });

  test('is not blamed when the instructions fill the window', async () => {
    const { app, server, say, last } = await start(4096);
    app.settings.preferences.update({ instructions: PASTE });
    await say('hi');
    expect(last()).toMatchObject({
      message: expect.stringContaining('The instructions and tools take about'),
    });
    expect(server.requests).toEqual([]);
  });
});

test('a call of 20 MB is not sent back whole, though the window is unknown', async () => {
  const { server, session, say, last, sent } = await start();
  const input = JSON.stringify({ path: 'big.txt', content: 'word '.repeat(4_000_000) });
  const toolCalls = [{ id: 'c', name: 'write_file', label: 'Writing', arguments: input }];
  session.conversation.append(null, { kind: 'assistant', text: '', end: 'done', model, toolCalls });
  server.reply('Done');
  await say('Go on');
  expect(last()).toMatchObject({ text: 'Done' });
  expect(sent().length).toBeLessThan(200_000);
  const [{ function: past }] = server.requests[0].messages.find((message) => message.tool_calls).tool_calls;
  expect(JSON.parse(past.arguments)).toEqual({
    path: 'big.txt',
    content: expect.stringContaining('characters left out'),
  });
});

test('a plan that allows 8,000 tokens, output included, is enough to compact and to go on', async () => {
  const { app, server, session, say, last, path } = await start(131_072, 'groq');
  server.reply(PASTE.repeat(3));
  await say('Write');
  server.when(isSummary, 'A summary');
  server.when((request) => tokensAskedFor(request) > 8000, { error: 'too-large' });
  await app.runs.request(session, { kind: 'compact' });
  expect(summariesIn(path())).toHaveLength(1);

  session.conversation.meta.update({ maxOutput: 30_000 });
  server.reply('Fits');
  await say('Go on');
  expect(last()).toMatchObject({ text: 'Fits' });
  await say(PASTE.repeat(3));
  expect(last()).toMatchObject({ cause: 'too-long', message: expect.stringContaining('Limit 8000') });
});

describe('a block that the provider rejects', () => {
  test('is named, and one press leaves out a picture and no more, for this model and until Undo', async () => {
    const { app, server, session, say, send, goOn, last, path, sent, picture } = await start();
    server.reply('Noted');
    await say('The code is 7741');
    server.when((request) => request.model === MODEL && holds('image_url')(request), REJECTION);
    await send({ text: 'Look', attachments: [{ file: '', path: 'a.png', size: 1, image: await picture() }] });
    expect(last()).toMatchObject({
      cause: 'rejected',
      message: expect.stringContaining('Could not process'),
    });

    server.reply('One', 'Two', 'Three');
    await goOn();
    expect(sent()).toMatch(/7741.*Look.*A picture is left out/);
    const before = server.requests.length;
    await say('Next');
    expect(server.requests).toHaveLength(before + 1);

    session.conversation.meta.update({ model: { ...model, model: 'other' } });
    await say('And you?');
    expect(sent()).toContain('image_url');
    session.conversation.meta.update({ model });
    await app.runs.request(session, { kind: 'undo-summary', summary: omissionsIn(path())[0].id });
    await say('Again');
    expect(last()).toMatchObject({ cause: 'rejected' });
  });

  test('leaves nothing out when the history was not the cause', async () => {
    const { server, say, goOn, last, path } = await start();
    server.reply(call('list_files'), 'One', REJECTION, 'Two');
    await say('List');
    await say('Passing');
    await goOn();
    server.when(holds('Forbidden'), REJECTION);
    await say('Forbidden');
    await goOn();
    expect(last()).toMatchObject({ cause: 'rejected' });
    expect(omissionsIn(path())).toEqual([]);
  });

  test.each([
    REJECTION,
    { status: 403, body: { error: { message: 'Your input was flagged' } } },
    { status: 500, body: { error: { message: 'image: unknown format' } } },
  ])('is left out of a summary too: $status', async (refusal) => {
    const { app, server, session, say, goOn, last, path, sent } = await start();
    await session.workspace.write('a.txt', 'Forbidden', { author: 'user' });
    server.when(holds('Forbidden'), refusal);
    server.reply(call('read_file', { path: 'a.txt' }), PASTE, 'A summary');
    await say('Read it');
    await goOn();
    expect(last()).toMatchObject({ text: PASTE });
    expect(sent()).toMatch(/Read it.*provider refused/);
    await app.runs.request(session, { kind: 'compact' });
    expect(summariesIn(path())).toHaveLength(1);
  });
});

test('a table of numbers is read in parts that fit, with no gap that the model could miss', async () => {
  const { app, server, session, say } = await start(4096);
  app.settings.preferences.update({ autoCompact: false });
  await session.workspace.write('a.csv', '2027-01-31,4711.50\n'.repeat(2000), { author: 'user' });
  const read = call('read_file', { path: 'a.csv' });
  server.reply(PASTE, { toolCalls: [...read.toolCalls, ...read.toolCalls] }, 'Read');
  await say('Write');
  await say('Read it');
  const request = server.requests.at(-1)!;
  expect(promptTokens(request)).toBeLessThan(4096);
  expect(lastText(request)).toMatch(/^a\.csv.*:\n(2027-01-31,4711\.50\n){40,}\n\[Cut\. For the rest/);
});

test.each([true, false])(
  'a file whose reading did not fit is not rewritten without its lines (compaction: %s)',
  async (autoCompact) => {
    const { app, server, session, say, path } = await start(10_000);
    const { workspace } = session;
    app.settings.preferences.update({ autoCompact });
    server.when(isSummary, 'A summary');
    const names = ['a', 'b', 'c', 'd', 'e', 'f'];
    const lines = (name: string) =>
      Array.from({ length: 150 }, (_, at) => `Some words of ${name}, line ${at}\n`);
    for (const name of names) await workspace.write(name, lines(name).join(''), { author: 'user' });
    const read = (name: string) => call('read_file', { path: name });
    const content = lines('a').toSpliced(30, 10).join('');
    const rewrite = call('write_file', { path: 'a', content });
    server.reply(
      { toolCalls: names.flatMap((name) => read(name).toolCalls) },
      rewrite,
      read('a'),
      rewrite,
      'Done',
    );
    await say('Tidy them');
    expect(
      path().filter((event) => event.kind === 'tool-result' && event.tool === 'write_file'),
    ).toMatchObject([
      { failed: true, output: expect.stringContaining('cut from your context') },
      { title: 'Edited a' },
    ]);
  },
);

test('a local model’s history stays within its window after it has been shortened', async () => {
  const { app, server, say } = await start(4096);
  app.connections.learn(model, { local: true });
  app.settings.preferences.update({ autoCompact: false });
  const count = (request: ChatRequest) =>
    promptTokens(request) + Math.ceil(JSON.stringify(request).replace(/[^а-я]/g, '').length * 0.6);
  server.when(
    () => true,
    (request) => ({ text: 'Good', usage: { input: count(request), output: 1 } }),
  );
  for (let turn = 0; turn < 12; turn++) await say('сегодня обсуждали план продаж '.repeat(30));
  expect(Math.max(...server.requests.map(count))).toBeLessThan(4096);
});

test('what was cut from the history can be searched', async () => {
  const { app, server, say, sent } = await start(4096);
  app.settings.preferences.update({ autoCompact: false });
  server.reply(
    `${PASTE} The code is 7741. ${PASTE}`,
    'Hm',
    call('search_history', { query: 'code' }),
    'Found',
  );
  await say('Write');
  await say('Well?');
  expect(sent()).not.toContain('7741');
  await say('Which was it?');
  expect(lastText(server.requests.at(-1)!)).toContain('7741');
});

test('a picture that is not in storage does not stop the conversation', async () => {
  const { server, send, last, sent } = await start();
  server.reply('Seen');
  const image = { hash: '0'.repeat(64), mediaType: 'image/png' };
  await send({ text: 'Look', attachments: [{ file: '', path: 'a.png', size: 1, image }] });
  expect(last()).toMatchObject({ text: 'Seen' });
  expect(sent()).toContain('not on this device');
});

/** Set `FITTING_RUNS` for more. */
const SEEDS = Array.from({ length: Number(process.env.FITTING_RUNS ?? 8) }, (_, at) => at + 1);

test.each(SEEDS)('any history gets an answer within two presses, and is kept (seed %i)', async (seed) => {
  let state = seed * 7919;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = <T>(choices: T[]): T => choices[Math.floor(random() * choices.length)];
  const some = <T>(counts: number[], make: (at: number) => T): T[] =>
    Array.from({ length: pick(counts) }, (_, at) => make(at));

  // The app is told the truth, nothing, or too much.
  const told = (['truth', 'truth', 'nothing', 'double'] as const)[seed % 4];
  const window = pick(told === 'truth' ? [2048, 4096, 8192, 16_384] : [6000, 16_384]);
  const { app, server, session, picture } = await start(
    { truth: window, nothing: undefined, double: 2 * window }[told],
  );
  const { conversation } = session;
  app.settings.preferences.update({ autoCompact: random() < 0.5 });
  conversation.meta.update({ maxOutput: pick([undefined, 500, 20_000]), title: 'Named' });

  const image = await picture();
  const text = (shares = [0.002, 0.002, 0.02, 0.02, 0.2, 0.6, 2]): string => {
    const unit = pick(['plain words go here ', '2027-01-31,4711.50\n', '窗口太小了', '😀"\\\n', 'x']);
    return unit.repeat(Math.ceil((pick(shares) * window * 3) / unit.length));
  };
  const message = (): UserMessage => ({
    text: text(),
    attachments: some([0, 0, 0, 1, 4], (at) => ({
      file: '',
      path: `f${at}`,
      size: 1,
      ...pick([{ image }, { text: text() }]),
    })),
  });
  const poison = pick(['', '', 'FORBIDDEN', 'image_url']);
  const stain = (): string => (poison === 'FORBIDDEN' && random() < 0.3 ? poison : '');
  const step = (): NewEvent[] => {
    const count = pick([0, 1, 1, 3, 60]);
    const part = (): string => (count > 3 ? 'short' : text());
    const toolCalls = some([count], (at) => ({
      id: `c${at}`,
      name: 'read_file',
      label: 'Reading',
      arguments: pick([
        JSON.stringify({ path: part() }),
        JSON.stringify({ path: part().split('') }),
        `{${part()}`,
      ]),
    }));
    return [
      {
        kind: 'assistant',
        model,
        end: 'done',
        text: stain() + text(),
        reasoning: pick([undefined, text()]),
        toolCalls,
      },
      ...toolCalls.map(({ id, name }): NewEvent => {
        const images = some([0, 0, 0, 1], () => image);
        return {
          kind: 'tool-result',
          callId: id,
          tool: name,
          title: 'Read',
          output: stain() + part(),
          images,
        };
      }),
    ];
  };
  const history = some([1, 2, 4], (): NewEvent[] => [
    ...some([0, 0, 1], (): NewEvent => ({
      kind: 'summary',
      text: stain() + text(),
      replaced: 1,
      model,
      automatic: true,
    })),
    ...some([0, 1], (): NewEvent => ({ kind: 'context', note: stain() + text() })),
    { kind: 'user', ...message() },
    ...some([1, 2], step).flat(),
  ]).flat();
  let tip: ConversationEvent | undefined;
  for (const event of history) tip = conversation.append(tip?.id ?? null, event);

  server.when(
    () => true,
    (request) => {
      if (tokensAskedFor(request) > window) return { error: 'overflow' };
      if (poison && holds(poison)(request)) return REJECTION;
      const usage = { input: promptTokens(request), output: 5 };
      return isSummary(request)
        ? pick(['A summary', 'A summary', { status: 403 }])
        : { text: 'The answer', usage };
    },
  );

  for (const marker of ['First question', 'Second question']) {
    const before = conversation.path.value;
    const asked = message();
    asked.text += marker;
    await app.runs.request(session, { kind: 'message', message: asked });
    // One press for a message that is too long, and one for a block that is rejected.
    for (const causes = new Set(['too-long', 'rejected']); ;) {
      const last = conversation.path.value.at(-1);
      if (last?.kind !== 'error') break;
      expect(causes.delete(last.cause), last.message).toBe(true);
      await app.runs.request(session, { kind: 'resume' });
    }
    const path = conversation.path.value;
    expect(path.at(-1)).toMatchObject({ text: 'The answer' });
    expect(path.slice(0, before.length).every((event, at) => event === before[at])).toBe(true);
    const question = path.findLast(({ kind }) => kind === 'user');
    const isFiled = omissionsIn(path).some(({ filed }) => filed?.event === question?.id);
    const sent = JSON.stringify(server.requests.at(-1)?.messages);
    expect(sent.includes(isFiled ? marker : JSON.stringify(asked.text).slice(1, -1))).toBe(true);
  }
  // A server such as Ollama would have dropped the excess without a word.
  if (told === 'truth') expect(Math.max(...server.requests.map(tokensAskedFor))).toBeLessThanOrEqual(window);
});
