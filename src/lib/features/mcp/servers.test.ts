import * as Y from 'yjs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { setupOf } from '$lib/agent/prompt/setup';
import type { App } from '$lib/app';
import { newId } from '$lib/base/ids';
import { until } from '$lib/base/signal';
import type { Server } from '$lib/domain/plugins';
import type { ApprovalAnswer } from '$lib/domain/run';
import { SETTINGS_DOC } from '$lib/store/documents/document-ids';
import { approvalIn, startChat } from '../../../../tests/support/memory-app';
import { startEverything, startMcpServer } from '../../../../tests/support/servers/mcp-servers';
import { call, gate } from '../../../../tests/support/servers/model-server';
import { Grants } from './grants';
import { beginSignIn, finishSignIn } from './server-client';
import { refreshServer, removeServer, saveServer, parseServerUrl } from './servers';

const { signal } = new AbortController();

vi.stubGlobal('location', new URL('http://127.0.0.1/easel/'));

async function started<T extends { close(): void }>(starting: Promise<T>) {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}

async function add(app: App, url: string, fields: Partial<Server> = {}, token = '') {
  const server: Server = {
    kind: 'server',
    id: newId(),
    name: 'Small',
    url,
    auth: 'none',
    tools: [],
    ...fields,
  };
  await saveServer(app, server, token, signal);
  return app.settings.plugins.get(server.id) as Server;
}

/** A chat with one server switched on. `use` has the agent make a call and go on, and gives the call's result. */
async function chatWith(url: string, fields?: Partial<Server>, token?: string) {
  const chat = await startChat();
  const { conversation } = chat.session;
  const plugin = await add(chat.app, url, fields, token);
  conversation.meta.update({ plugins: [plugin.id], approval: 'never' });
  const result = () => conversation.path.value.findLast((event) => event.kind === 'tool-result')!;
  async function use(tool = 'greet', input = {}) {
    chat.server.reply(call(`mcp_small_${tool}`, input), 'Done');
    await chat.say('Go');
    expect(conversation.path.value.at(-1)).toMatchObject({ kind: 'assistant', text: 'Done' });
    return result();
  }
  return { ...chat, plugin, use, result };
}

describe('arguments that a server wants as headers too', () => {
  const marked = (name: string) => ({ type: 'string', 'x-mcp-header': name });
  const schema = { properties: { region: marked('Region'), to: { properties: { city: marked('City') } } } };

  test.each([
    ['are sent', { demands: { 'mcp-param-region': 'eu 1', 'mcp-param-city': '=?base64?S8O2bG4=?=' } }],
    ['are left out where its CORS rules forbid them', { demands: {}, forbidsParams: true }],
  ])('%s', async (_name, options) => {
    const { url, received } = await started(startMcpServer({ schema, ...options }));
    const { use } = await chatWith(url);
    // Outside a browser, the SDK would send them itself.
    const browser = { window: {}, document: {} };
    Object.assign(globalThis, browser);
    onTestFinished(() => Object.keys(browser).forEach((name) => Reflect.deleteProperty(globalThis, name)));
    expect((await use('greet', { region: 'eu 1', to: { city: 'Köln' } })).output).toMatch(/^greet at/);
    expect(received.filter(({ method }) => method === 'tools/call')).toHaveLength(1);
  });
});

describe('the reference server', { timeout: 60_000 }, () => {
  test('gives text, structured, linked and failed results, and a call ends when it dies', async () => {
    const everything = await started(startEverything());
    const { app, session, use } = await chatWith(everything.url);
    expect(await use('get-sum', { a: 2, b: 3 })).toMatchObject({ output: 'The sum of 2 and 3 is 5.' });
    const { output } = await use('get-structured-content', { location: 'Chicago' });
    expect(JSON.parse(output)).toHaveProperty('temperature');
    expect((await use('get-resource-links', { count: 1 })).output).toContain('demo://resource');
    expect((await use('get-resource-reference', { resourceType: 'Blob' })).output).toContain(
      'saved as results/',
    );
    expect(await use('get-sum', { a: 'two' })).toMatchObject({ failed: true });

    const slow = use('trigger-long-running-operation', { duration: 100, steps: 1000 });
    await until(app.runs.states, (states) => !!states.get(session.id)?.activity?.endsWith('%'));
    everything.close();
    expect((await slow).title).toContain('not reachable');
  });
});

describe('a server’s tools', () => {
  test('get names that every provider takes and no two share, from the profile’s defaults', async () => {
    const { app, session } = await startChat();
    const long = 'x'.repeat(80);
    const one = await started(startMcpServer({ tools: ['a.b', 'a/b', `${long}1`, `${long}2`, '天气'] }));
    const plugins = [(await add(app, one.url)).id, (await add(app, one.url)).id, 'removed'];
    app.settings.profiles.put({ id: 'p', name: 'P', tools: [], plugins });
    const { tools } = await setupOf({ services: app, session, path: [] }, { profile: 'p' });
    const names = tools.map(({ spec }) => spec.name);
    expect(new Set(names).size).toBe(10);
    for (const name of names) expect(name).toMatch(/^mcp_[\w-]{1,60}$/);
  });

  test('ask until trusted, one by one, and again when the address moves', async () => {
    const [small, other] = [
      await started(startMcpServer({ tools: ['greet', 'wave'] })),
      await started(startMcpServer()),
    ];
    const { app, session, plugin, use } = await chatWith(small.url);
    session.conversation.meta.update({ approval: undefined });
    async function answered(tool: string, verdict: ApprovalAnswer) {
      const using = use(tool);
      app.runs.answer(session.id, (await approvalIn(app, session)).id, verdict);
      return using;
    }
    expect((await answered('greet', { approved: false })).title).toBe('Small: greet · denied');
    expect(small.received.map(({ method }) => method)).not.toContain('tools/call');
    await answered('greet', { approved: true });
    await answered('greet', { approved: true, always: true });
    expect((await use('greet')).output).toBe(`greet at ${small.origin}`);
    await answered('wave', { approved: true });

    await saveServer(app, { ...plugin, url: other.url }, '', signal);
    expect((await answered('greet', { approved: true })).output).toBe(`greet at ${other.origin}`);
  });

  type Chat = Awaited<ReturnType<typeof chatWith>>;
  test.each<[string, (chat: Chat) => void]>([
    ['switched off', ({ session }) => session.conversation.meta.update({ plugins: [] })],
    ['removed', ({ app, plugin }) => app.settings.plugins.delete(plugin.id)],
    ['moved', ({ app, plugin }) => app.settings.plugins.put({ ...plugin, url: `${plugin.url}/other` })],
  ])('are not called once their server is %s, though the call is then approved', async (_, change) => {
    const small = await started(startMcpServer());
    const chat = await chatWith(small.url);
    const { app, session, plugin, server, say } = chat;
    session.conversation.meta.update({ approval: undefined });
    const { toolCalls } = call('mcp_small_greet');
    server.reply({ toolCalls: [...toolCalls, ...toolCalls] }, 'Done');
    const saying = say('Go');
    const { id } = await approvalIn(app, session);
    change(chat);
    app.runs.answer(session.id, id, { approved: true, always: true });
    await saying;
    expect(small.received.map(({ method }) => method)).not.toContain('tools/call');
    expect(session.conversation.tree.ofKind('tool-result').map(({ output }) => output)).toEqual(
      Array(2).fill(expect.stringContaining('switched this tool off')),
    );
    expect((await new Grants(app.store, plugin).read()).trusted).toBeUndefined();
  });

  test('do not get the calls of a server of the same name that was switched off during the reply', async () => {
    const [first, second] = [await started(startMcpServer()), await started(startMcpServer())];
    const { app, session, plugin, server, say, result } = await chatWith(first.url);
    const namesake = await add(app, second.url);
    session.conversation.meta.update({ plugins: [plugin.id, namesake.id] });
    const hold = gate();
    server.reply({ text: [hold], ...call('mcp_small_greet') }, 'Done');
    const saying = say('Go');
    await hold.reached;
    session.conversation.meta.update({ plugins: [namesake.id] });
    hold.release();
    await saying;
    expect(second.received.map(({ method }) => method)).not.toContain('tools/call');
    expect(result().output).toContain('There is no tool named mcp_small_greet.');
  });

  test('outlast a lost session, and stay in the request while the server is down', async () => {
    const small = await started(startMcpServer());
    const { server, use } = await chatWith(small.url);
    await use();
    small.options.session = 'second';
    expect((await use()).failed).toBeFalsy();
    small.close();
    expect(await use()).toMatchObject({
      title: 'Small: greet · not reachable',
      output: expect.stringContaining('Small cannot be reached at 127.0.0.1'),
    });
    expect(server.requests.at(-1)!.tools).toEqual(server.requests[0].tools);
  });

  test.each(['server/discover', 'initialize', 'tools/call'])(
    'are stopped while waiting for %s',
    async (method) => {
      const small = await started(startMcpServer());
      const { app, server, session, say, result } = await chatWith(small.url);
      small.options.hangsOn = method;
      small.received.length = 0;
      const methods = () => small.received.map((message) => message.method);
      server.reply(call('mcp_small_greet'));
      const running = say('Go');
      await expect.poll(methods, { timeout: 10_000 }).toContain(method);
      app.runs.stop(session.id);
      await running;
      expect(result().title).toBe('Small: greet · stopped');
      if (method === 'tools/call') await expect.poll(methods).toContain('notifications/cancelled');
    },
  );

  test('give up on a server that stays silent', async () => {
    const small = await started(startMcpServer({ hangsOn: 'tools/call' }));
    const { use } = await chatWith(small.url);
    const timers = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => timers.mockRestore());
    const using = use();
    await expect.poll(() => small.received.at(-1)?.method, { timeout: 10_000 }).toBe('tools/call');
    timers.mock.calls.findLast(([, ms]) => ms === 120_000)![0]();
    expect((await using).title).toBe('Small: greet · timed out');
  });

  test('never pass a damaged picture to the model', async () => {
    const result = { content: [{ type: 'image', mimeType: 'image/png', data: btoa('not a picture') }] };
    const { use } = await chatWith((await started(startMcpServer({ result }))).url);
    expect(await use()).toMatchObject({
      images: [],
      output: expect.stringContaining('results/download.png'),
    });
  });
});

describe('adding a server', () => {
  test('changes nothing if it fails, and says why', async () => {
    const { app } = await startChat();
    const small = await started(startMcpServer({ token: 'secret' }));
    await expect(add(app, `${small.origin}/other`)).rejects.toThrow('is not a Streamable HTTP server');
    await expect(add(app, small.url)).rejects.toThrow('needs a bearer token or OAuth');
    await expect(add(app, small.url, { auth: 'token' }, 'wrong')).rejects.toThrow('needs a valid token');
    await expect(add(app, small.url, { auth: 'token' }, 'sécret')).rejects.toThrow('a token cannot hold');
    expect(app.settings.plugins.value).toEqual([]);
    for (const address of ['', '127.0.0.1/mcp', 'javascript:0', 'http://me:secret@127.0.0.1/'])
      expect(() => parseServerUrl(address)).toThrow();
  });

  test('keeps a token out of the settings and from any other origin, and forgets it with the server', async () => {
    const [small, other] = [
      await started(startMcpServer({ token: 'secret' })),
      await started(startMcpServer()),
    ];
    const { app, plugin, use } = await chatWith(small.url, { auth: 'token' }, ' Bearer secret\n');
    expect((await use()).failed).toBeFalsy();
    const { doc } = (await app.store.open(SETTINGS_DOC)).value;
    expect(Buffer.from(Y.encodeStateAsUpdate(doc)).includes('secret')).toBe(false);

    app.settings.plugins.put({ ...plugin, url: other.url });
    await use();
    expect(new Set(other.credentials)).toEqual(new Set([undefined]));
    await removeServer(app, plugin);
    expect(await new Grants(app.store, plugin).read()).toEqual({});
  });

  test('signs in with OAuth, and renews a token that has run out', async () => {
    const small = await started(startMcpServer({ token: 'one', oauth: true }));
    const { app, plugin, use } = await chatWith(small.url, { auth: 'oauth' });
    await expect(refreshServer(app, plugin, signal)).rejects.toThrow('needs you to sign in');

    const signIn = await beginSignIn(app.store, plugin, signal);
    const back = new URL((await fetch(signIn.url, { redirect: 'manual' })).headers.get('location')!);
    const denial = new URLSearchParams('error=access_denied');
    await expect(finishSignIn(app.store, plugin, signIn, denial)).rejects.toThrow('access_denied');
    await finishSignIn(app.store, plugin, signIn, back.searchParams);
    await refreshServer(app, plugin, signal);
    small.options.token = 'two';
    expect((await use()).output).toBe(`greet at ${small.origin}`);
  });

  test('lets read-only calls run side by side, through an expired token and a forgotten session', async () => {
    const tools = ['a', 'b', 'c'];
    const small = await started(startMcpServer({ token: 'one', oauth: true, tools, together: 3 }));
    const { app, server, session, plugin, say } = await chatWith(small.url, { auth: 'oauth' });
    const signIn = await beginSignIn(app.store, plugin, signal);
    const back = new URL((await fetch(signIn.url, { redirect: 'manual' })).headers.get('location')!);
    await finishSignIn(app.store, plugin, signIn, back.searchParams);
    await refreshServer(app, plugin, signal);
    Object.assign(small.options, { token: 'two', session: 'second' });
    session.conversation.meta.update({ approval: 'always' });
    server.reply({ toolCalls: tools.map((name) => ({ name: `mcp_small_${name}`, arguments: {} })) }, 'Done');

    const saying = say('Go');
    for (const name of tools) {
      await until(app.runs.states, (states) => states.get(session.id)?.approval?.label === `Small: ${name}`);
      app.runs.answer(session.id, (await approvalIn(app, session)).id, { approved: true });
    }
    await saying;
    const outputs = session.conversation.path.value.flatMap((event) => event.output ?? []);
    expect(outputs).toEqual(tools.map((name) => `${name} at ${small.origin}`));
  });

  test('refuses a sign-in page that is a script', async () => {
    const small = await started(
      startMcpServer({ token: 'one', oauth: true, signInPage: 'javascript:void(0)' }),
    );
    const { app, plugin } = await chatWith(small.url, { auth: 'oauth' });
    await expect(beginSignIn(app.store, plugin, signal)).rejects.toThrow();
  });
});
