import { expect, onTestFinished, test, vi } from 'vitest';
import { until } from '$lib/base/signal';
import { openSession, startChat } from '../../../tests/support/memory-app';
import { call, MODEL, startModelServer, TITLE } from '../../../tests/support/servers/model-server';

const REF = { connection: 'test', model: MODEL };
const draw = (filename?: string) => ({ name: 'generate_image', arguments: { prompt: 'A kite', filename } });

test('a key is not sent to another origin when its connection changes address', async () => {
  const { app } = await startChat({ key: 'secret' });
  const connection = app.settings.connections.get('test')!;
  expect(await app.connections.keyOf(connection)).toBe('secret');
  expect(await app.connections.keyOf({ ...connection, baseUrl: 'http://127.0.0.1:1/v1' })).toBeUndefined();
});

test('choosing this tab only takes a key that was already saved off the device', async () => {
  const { app } = await startChat({ key: 'secret' });
  const slots = new Map<string, string>();
  const sessionStorage = { getItem: slots.get.bind(slots), setItem: slots.set.bind(slots) };
  vi.stubGlobal('sessionStorage', sessionStorage);
  onTestFinished(() => void vi.stubGlobal('sessionStorage', undefined));
  const connection = app.settings.connections.get('test')!;
  await app.connections.save(connection, '', true);
  expect(await app.connections.keyOf(connection)).toBe('secret');
  expect(JSON.stringify(await app.store.db.device.toArray())).not.toContain('secret');
});

test('a local model’s window is read once it has answered, and the user’s figure wins', async () => {
  const { app, server, say } = await startChat({ preset: 'ollama', contextWindow: 4096 });
  app.connections.learn(REF, { local: true });
  server.reply('Hello');
  await say('Hi');
  await vi.waitFor(() => expect(app.connections.infoOf(REF)!.contextWindow).toBe(4096), 10_000);

  app.connections.setWindow(REF, 9000);
  await app.connections.refresh(app.settings.connections.get('test')!);
  expect(app.connections.infoOf(REF)!.contextWindow).toBe(9000);
  app.connections.setWindow(REF, undefined);
  expect(app.connections.infoOf(REF)!.contextWindow).toBe(4096);
});

test.each(['ollama', 'custom'])(
  'Ollama, added as %s, loads a model before its first request, which then fits',
  async (preset) => {
    const { app, server, say } = await startChat({ preset: 'ollama', contextWindow: 4096, unloaded: true });
    await app.connections.refresh({ ...app.settings.connections.get('test')!, preset });
    await app.connections.save({ ...app.settings.connections.get('test')!, preset });
    expect(app.connections.infoOf(REF)!.contextWindow).toBeUndefined();
    server.reply('Hello', 'Again');
    await say('Hi');
    await say('More');
    expect(server.requests[0].tools).toHaveLength(3);
    expect(server.traffic.filter(({ path }) => path === '/api/generate')).toHaveLength(1);
  },
);

test('Ollama is sent a model’s own sampling settings, unless the user chose others', async () => {
  const { app, server, session, say } = await startChat({ preset: 'ollama' });
  app.connections.learn(REF, { local: true });
  server.reply('Hello', 'Again');
  await say('Hi');
  session.conversation.meta.update({ temperature: 0 });
  await say('More');
  expect(server.requests).toMatchObject([{ temperature: 0.6, top_p: 0.9 }, { temperature: 0 }]);
});

test('a local model’s window is read again after a refresh that found it unloaded', async () => {
  const { app, server, say } = await startChat({ preset: 'ollama', contextWindow: 4096 });
  for (const text of ['One', 'Two']) {
    await app.connections.save({
      ...app.settings.connections.get('test')!,
      models: [{ id: MODEL, local: true }],
    });
    server.reply('Hello');
    await say(text);
    await vi.waitFor(() => expect(app.connections.infoOf(REF)!.contextWindow).toBe(4096), 10_000);
  }
});

test('a title comes from another model only when the user chose one', async () => {
  const { app, server, session, say } = await startChat();
  const helper = await startModelServer();
  await app.connections.save({
    id: 'helper',
    name: 'Helper',
    preset: 'custom',
    baseUrl: helper.url,
    models: [],
  });
  app.settings.preferences.update({ helperModel: { connection: 'helper', model: MODEL } });
  server.reply('Hello');
  await say('Hi');
  await vi.waitFor(() => expect(session.conversation.meta.value.title).toBe(TITLE), 10_000);
  await helper.close();
  expect([helper.titleRequests.length, server.titleRequests.length]).toEqual([1, 0]);

  await app.connections.remove('helper');
  expect(app.settings.preferences.value.helperModel).toBeUndefined();
});

test('generate_image is offered once a model is chosen, and never overwrites or leaves images/', async () => {
  const { app, server, session, say } = await startChat();
  server.reply('Hello');
  await say('Hi');
  expect(JSON.stringify(server.requests[0]!.tools)).not.toContain('generate_image');

  app.settings.preferences.update({ imageModel: { connection: 'test', model: 'painter' } });
  server.reply({ toolCalls: [draw(), draw('../../Logo.jpg'), draw()] }, 'Drawn');
  await say('Draw');
  const paths = session.workspace.files.value.map(({ path }) => path);
  expect(paths).toHaveLength(3);
  expect(paths).toEqual(expect.arrayContaining(['images/a-kite.png', 'images/Logo.png']));
});

test('a picture goes to the project’s images/, and counts though the provider reports no usage', async () => {
  const { app, server, session, say } = await startChat();
  const sibling = await openSession(app);
  app.settings.projects.put({ id: 'p', name: 'Project' });
  for (const { conversation } of [session, sibling]) conversation.meta.update({ project: 'p' });
  app.settings.preferences.update({ imageModel: { connection: 'test', model: 'painter' } });
  server.reply({ toolCalls: [draw()] }, 'Drawn');
  await say('Draw');
  expect(session.conversation.tree.ofKind('tool-result')[0]!.title).toContain('project/images/a-kite.png');
  await until(sibling.workspace.files, ([file]) => file?.path === 'project/images/a-kite.png');
  expect(session.conversation.spend.value.filter(({ purpose }) => purpose === 'image')).toMatchObject([
    { usage: { estimated: true, output: 1200 } },
  ]);
});

test('a tool result fits the window of the team member who asked for it', async () => {
  const { app, server, session, say } = await startChat({ models: [MODEL, 'small'] });
  const model = { ...REF, model: 'small' };
  app.connections.learn(model, { contextWindow: 4096 });
  app.settings.profiles.put({ id: 'tiny', name: 'Tiny', model });
  session.conversation.meta.update({ members: ['tiny'] });
  await session.workspace.write('big.txt', 'some words on a line\n'.repeat(2000), { author: 'user' });
  server.reply(call('read_file', { path: 'big.txt' }), 'Read');
  await say('@tiny read it');
  expect(server.requests[0]!.model).toBe('small');
  expect(session.conversation.tree.ofKind('tool-result')[0]!.output.length).toBeLessThan(4400);
});

test('a model that refuses an image is asked again without it', async () => {
  const { app, server, session, say } = await startChat();
  app.settings.preferences.update({ imageModel: { connection: 'test', model: 'painter' } });
  const refusal = {
    status: 500,
    body: { error: { message: 'image input is not supported - hint: provide the mmproj' } },
  };
  server.reply({ toolCalls: [draw()] }, refusal, 'Drawn');
  await say('Draw');
  expect(server.requests.map((request) => JSON.stringify(request).includes('image_url'))).toEqual([
    false,
    true,
    false,
  ]);
  expect(session.conversation.path.value.at(-1)).toMatchObject({ text: 'Drawn' });
});

test.each(['custom', 'openai', 'anthropic'])(
  '%s: over 30 steps of canvas edits, each request begins with the whole one before',
  async (preset) => {
    const { app, server, session, say } = await startChat({ preset, key: 'secret' });
    app.connections.learn(REF, { thinking: 'adaptive' });
    const open = {
      name: 'open_canvas',
      arguments: { filename: 'a.py', language: 'python', content: 'n = 0\n\n\n# notes\n' },
    };
    server.reply({ toolCalls: [open] });
    for (let n = 0; n < 28; n++) {
      const edit = {
        name: 'edit_canvas',
        arguments: { edits: [{ old_text: `n = ${n}\n`, new_text: `n = ${n + 1}\n` }] },
      };
      server.reply(async () => {
        // The user edits the canvas meanwhile, so the model must be told of it.
        const text = await session.workspace.readText(session.canvas!.id);
        if (n % 7 === 3) await session.workspace.write('a.py', `${text}# ${n}\n`, { author: 'user' });
        return { reasoning: `Step ${n}`, toolCalls: [edit] };
      });
    }
    server.reply('Counted');
    await say('Count');

    expect(await session.workspace.readText(session.canvas!.id)).toMatch(/^n = 28\n[^]*# 24\n$/);
    const sent = server.requests.map(({ messages, input, ...rest }) =>
      JSON.stringify([rest, ...(messages ?? input)]),
    );
    expect(sent).toHaveLength(30);
    for (let at = 1; at < sent.length; at++)
      expect(sent[at]!.startsWith(sent[at - 1]!.slice(0, -1))).toBe(true);
  },
);
