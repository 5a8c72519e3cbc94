/** The real app with a server of every kind that it talks to, all on loopback, and a record of what each was sent. */
import { expect, onTestFinished, vi } from 'vitest';
import { withHandle } from '$lib/base/pool';
import { addThread } from '$lib/features/comments/threads';
import type { Server } from '$lib/domain/plugins';
import { Grants } from '$lib/features/mcp/grants';
import { readRedactor } from '$lib/store/device/secrets';
import type { BucketAccess } from '$lib/sync/backends/backends';
import { CONFIG_SLOT } from '$lib/sync/membership/config';
import { Mirror } from '$lib/workspace/folder/mirror';
import { scanFolder } from '$lib/workspace/folder/scan';
import type { Session } from '$lib/workspace/session';
import { openApp, openSession } from '../memory-app';
import { ACCESS, MemoryBucket } from '../memory-bucket';
import { folderOf } from '../memory-folder';
import { storeInPage } from '../page-storage';
import { textOf } from '../readable';
import { Device, SECRET, settle } from '../replicas';
import { startGitHub } from '../servers/github-server';
import { startMcpServer } from '../servers/mcp-servers';
import { call, childScript, launch, MODEL, startModelServer } from '../servers/model-server';

export type World = Awaited<ReturnType<typeof startWorld>>;

/** Requests to it are only recorded. It has no repositories. */
const GITEA = 'http://gitea.test';

function stubBrowser() {
  const storage = {
    getItem: (key: string) => sessionStorage[key] ?? null,
    setItem: (key: string, value: string) => void (sessionStorage[key] = value),
    removeItem: (key: string) => void Reflect.deleteProperty(sessionStorage, key),
  };
  vi.stubGlobal('sessionStorage', Object.create(storage));
  vi.stubGlobal('location', new URL('http://127.0.0.1/easel/'));
}

/** Notes each request's address, headers and body under its server's name. One to any other address fails the test. */
function recordRequests<Name extends string>(servers: Record<Name, string>, bucket: MemoryBucket) {
  const names = Object.keys(servers) as Name[];
  const requests = Object.fromEntries(names.map((name) => [name, ''])) as Record<Name, string>;
  const realFetch = fetch;
  vi.stubGlobal('fetch', async (input: RequestInfo | URL, init?: RequestInit) => {
    const request = new Request(input instanceof Request ? input.clone() : input, init);
    const { origin, protocol } = new URL(request.url);
    if (protocol === 'data:') return realFetch(input, init);
    const name = names.find((each) => new URL(servers[each]).origin === origin);
    expect.soft(name, `a request to ${request.url}`).toBeDefined();
    if (!name) throw new TypeError('Failed to fetch');
    const body = textOf(await request.bytes());
    requests[name] += [request.url, ...request.headers, body].join('\n');
    if (origin === GITEA) return new Response('', { status: 404 });
    return origin === ACCESS.address ? bucket.fetch(input, init) : realFetch(input, init);
  });
  return requests;
}

/** A browser can store a folder's handle, and the in-memory database cannot. */
function keepHandles({ device }: Device['app']['store']['db']) {
  const slots = new Map<string, unknown>();
  const [put, get] = [device.put.bind(device), device.get.bind(device)];
  vi.spyOn(device, 'put').mockImplementation(((value: object, key: string) =>
    Object.hasOwn(value, 'folder') ? Promise.resolve(slots.set(key, value)) : put(value, key)) as never);
  vi.spyOn(device, 'get').mockImplementation(((key: string) =>
    slots.has(key) ? Promise.resolve(slots.get(key)) : get(key)) as never);
}

export async function startWorld() {
  const servers = await Promise.all([
    startModelServer({ preset: 'openrouter' }),
    startModelServer({ preset: 'ollama' }),
    startMcpServer(),
    startMcpServer(),
    startGitHub({ 'main.py': 'print()\n' }),
  ]);
  onTestFinished(() => servers.forEach((server) => void server.close()));
  const [hostedServer, localServer, mcp, oauth, github] = servers;
  const bucket = new MemoryBucket();
  const requests = recordRequests(
    {
      'hosted provider': hostedServer.url,
      'local provider': localServer.url,
      'MCP server': mcp.url,
      'OAuth server': oauth.url,
      GitHub: github.url,
      Gitea: GITEA,
      'bucket requests': ACCESS.address,
    },
    bucket,
  );

  const app = await openApp();
  const { store, settings, runs } = app;
  const device = await Device.open(fetch, {}, app);
  stubBrowser();
  keepHandles(store.db);

  const hosted = {
    id: 'hosted',
    name: 'Hosted',
    preset: 'openrouter',
    baseUrl: hostedServer.url,
    models: [{ id: MODEL }],
  };
  const local = {
    id: 'local',
    name: 'Local',
    preset: 'ollama',
    baseUrl: localServer.url,
    models: [{ id: MODEL, local: true }],
  };
  for (const connection of [hosted, local]) await app.connections.save(connection);
  const model = { connection: 'hosted', model: MODEL };
  settings.preferences.update({ defaultModel: model, helperModel: model });
  settings.projects.put({ id: 'project', name: 'Project' });

  function addServer(url: string, name = 'unused', auth: Server['auth'] = 'none') {
    const tools = [{ name: 'greet', description: '', parameters: { type: 'object', properties: {} } }];
    const server: Server = { kind: 'server', id: name, name, url, auth, tools };
    settings.plugins.put(server);
    return server;
  }
  const [notes, mail] = [addServer(mcp.url, 'notes', 'token'), addServer(oauth.url, 'mail', 'oauth')];

  const open = (id: string) => openSession(app, id);
  const [chat, localChat] = [await open('chat'), await open('local')];
  chat.conversation.meta.update({
    project: 'project',
    plugins: [notes.id, mail.id, 'moved'],
    approval: 'never',
  });
  localChat.conversation.meta.update({ model: { connection: 'local', model: MODEL } });
  const { workspace } = chat;
  await vi.waitUntil(() => workspace.volumes.length === 2, 10_000);

  const disk = new Map<string, File>();
  const [callArguments, childText] = [[] as string[], [] as string[]];
  const idOf = (path: string) => workspace.find(path)!.id;
  const write = (path: string, text: string) => workspace.write(path, text, { author: 'user' });
  const child = async () =>
    open((await store.db.list.toArray()).find(({ parent }) => parent === chat.id)!.id);

  function say({ conversation }: Session, text: string) {
    conversation.begin();
    conversation.append(conversation.path.value.at(-1)?.id ?? null, { kind: 'user', text });
  }

  /** Key by key into a new canvas, with a revision now and then. */
  async function type(path: string, text: string) {
    await write(path, 'A line that makes later revisions patches.\n'.repeat(20));
    await withHandle(workspace.openCanvas(idOf(path)), async (canvas) => {
      for (const [at, character] of [...text].entries()) {
        canvas.text.insert(canvas.text.length, character);
        if (at % 17 === 0) await workspace.checkpoint();
      }
    });
    await workspace.checkpoint();
  }

  /** Links the folder with the files that start ticked. The workspace's own are then taken off the disk again. */
  async function linkFolder() {
    const folder = folderOf(disk);
    const { files } = await scanFolder(folder, await readRedactor(store));
    const paths = (secret: boolean) => files.flatMap((file) => (!!file.secret === secret ? file.path : []));
    vi.stubGlobal('addEventListener', () => undefined);
    const mirror = new Mirror(workspace.volume);
    await mirror.link(folder);
    await mirror.addFiles(paths(false), paths(true));
    await mirror.close();
    for (const path of disk.keys()) if (!files.some((file) => file.path === path)) disk.delete(path);
  }

  return {
    app,
    chat,
    localChat,
    hosted,
    local,
    notes,
    github,
    gitea: GITEA,
    bucket,
    vault: device.vault,
    disk,
    requests,
    /** What the agent passes to each MCP server. */
    callArguments,
    /** What the child writes to the repository's copy. */
    childText,
    addServer,
    open,
    child,
    say,
    write,
    type,
    idOf,
    putOnDisk: (path: string, text: string) => disk.set(path, new File([text], path)),
    sync: () => settle(device),

    async signIn(tokens: object) {
      const grants = new Grants(store, mail);
      await grants.update({
        tokens: { token_type: 'Bearer', access_token: '', ...(await grants.read()).tokens, ...tokens },
      });
    },

    async setBucket(keys: Partial<BucketAccess>) {
      const access = Object.assign(ACCESS, keys);
      await store.db.device.put({ access, secret: SECRET, name: 'Desk' }, CONFIG_SLOT);
    },

    /** The agent searches its files for a word, calls the MCP servers, one of which fails, and launches a child. The local chat gets a reply too. */
    async use(word: string) {
      await linkFolder();
      childScript(
        hostedServer,
        'Edit it',
        call('write_file', { path: 'new.py', content: childText.join() }),
        'Edited',
      );
      hostedServer.reply(
        call('search_files', { query: word }),
        call('mcp_notes_greet', { text: callArguments.join() }),
        call('mcp_moved_greet'),
        call('mcp_mail_greet', { text: callArguments.join() }),
        launch({ task: 'Edit it', workspace: 'repository', repository: 'acme/app' }),
        'Waiting',
        'Done',
      );
      localServer.reply('Done');
      for (const session of [chat, localChat]) {
        await runs.request(session, { kind: 'message', message: { text: 'Go on' } });
        expect(session.conversation.path.value.at(-1)).toMatchObject({ text: 'Done' });
        await vi.waitUntil(() => session.conversation.meta.value.title, 10_000);
      }
      expect(chat.conversation.tree.ofKind('tool-result').filter(({ failed }) => failed)).toMatchObject([
        { output: expect.stringContaining('is not a Streamable HTTP server') },
      ]);
    },

    /** Puts a text wherever a user, a model or a server could. */
    async quote(text: string) {
      const { conversation } = chat;
      const toolCalls = [{ id: 'quote', name: 'run_code', arguments: JSON.stringify({ text }), label: text }];
      say(chat, text);
      for (const draft of [
        { kind: 'assistant', text, reasoning: text, toolCalls, end: 'done', model },
        { kind: 'tool-result', callId: 'quote', tool: 'run_code', title: text, output: text },
        { kind: 'error', cause: 'other', message: text },
      ] as const)
        conversation.append(conversation.path.value.at(-1)!.id, draft);
      conversation.meta.update({ title: text, instructions: text });
      settings.projects.put({ id: 'project', name: 'Project', instructions: text });
      settings.profiles.put({ id: 'quote', name: 'Quote', instructions: text });
      settings.automations.put({
        id: 'quote',
        text,
        schedule: '0 9 * * *',
        paused: 'user',
        device: 'other',
        since: 0,
      });
      await write('project/quote.md', text);
      await workspace.write('quote.txt', new Uint8Array(Buffer.from(text, 'utf16le')), { author: 'user' });
      await type('typed.md', text);
      const typed = await workspace.readText(idOf('typed.md'));
      await addThread(workspace, idOf('typed.md'), { from: typed.indexOf(text), to: typed.length }, { text });
      storeInPage(workspace, idOf('typed.md'), { [text]: text });
      await workspace.write('notes.md', text, {
        author: 'agent',
        base: await workspace.volume.putBlob('Other'),
      });
      expect(workspace.proposals(idOf('notes.md'))).toHaveLength(1);
      await (await child()).workspace.write('quote.py', text, { author: 'agent' });
      await store.saved();
    },
  };
}
