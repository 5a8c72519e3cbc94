import { expect, onTestFinished, test } from 'vitest';
import { encodeText } from '$lib/base/text';
import { MODES, type BaseMove } from '$lib/domain/checkout';
import { packBlob } from '$lib/store/blobs';
import { putCheckout } from '$lib/store/documents/stored-checkout';
import { childApprovals } from '$lib/ui/conversation/child-approvals';
import { moveBase, workingTreeOf } from '$lib/workspace/checkout/checkout';
import { saveToolOutput } from '$lib/workspace/files/tool-output';
import { upload } from '$lib/workspace/files/upload';
import { uploadAll } from '$lib/workspace/files/upload-all';
import { BASE_COMMIT, giveCheckout, type PlainFile } from '../../../../tests/support/checkout';
import { approvalIn, startChat } from '../../../../tests/support/memory-app';
import { childScript, launch, MODEL, startModelServer } from '../../../../tests/support/servers/model-server';
import { saveExtracted } from '../archives/extract';
import { candidatesOf, faultInChoice } from './candidates';
import { isCiFile } from './ci-files';
import { draftMessage, tidyMessage } from './draft-message';

const REMOTE = { host: 'gitea', address: 'http://127.0.0.1:1/api/v1', repository: 'team/demo' } as const;
const KEY = `ghp_${'a1B2'.repeat(9)}`;
const PROPOSAL = { toolCalls: [{ name: 'propose_commit', arguments: { message: 'Mend it' } }] };
const { signal } = new AbortController();

async function start(files: Record<string, PlainFile> = { 'a.txt': 'one\n' }, options = {}) {
  const chat = await startChat(options);
  const { workspace, conversation } = chat.session;
  await giveCheckout(chat.session, files, { remote: REMOTE });
  const tree = () => workingTreeOf(workspace)!;
  const write = (path: string, text = 'new\n') => workspace.write(path, text, { author: 'agent' });
  const reasons = async (kind: 'doubt' | 'obstacle') =>
    Object.fromEntries((await candidatesOf(tree())).map((file) => [file.path, file[kind]]));
  const results = () => conversation.tree.ofKind('tool-result').map(({ output }) => output);
  const sent = (at: number) => JSON.stringify(chat.server.requests.at(at));
  return { ...chat, workspace, conversation, tree, write, reasons, results, sent };
}

test('what is not meant for the repository starts unticked, with the reason', async () => {
  const { session, workspace, write, reasons } = await start({
    '.gitignore': '*.log\n',
    'kept.log': 'old\n',
    'fixture.py': `token = "${KEY}"\n`,
    'config.py': 'debug = True\n',
    'logo.png': { absence: 'binary' },
  });
  for (const path of ['new.py', 'run.log', 'kept.log', '.env', '.env.example', 'logo.png']) await write(path);
  await write('fixture.py', `token = "${KEY}"\nother = 1\n`);
  await write('config.py', `debug = True\ntoken = "${KEY}"\n`);
  await upload(workspace, 'brief.txt', encodeText('Do it'), 'attachment');
  await uploadAll(workspace, [new File(['PK'], 'logs.zip')]);
  const unpacked = { path: 'one.txt', size: 1, binary: false, blob: await packBlob('1') };
  await saveExtracted(workspace, workspace.find('logs.zip')!, [unpacked]);
  await saveToolOutput(workspace, 'search', 'Long');
  await workspace.write('images/plot-1.png', new Uint8Array([0]), { author: 'script' });
  await session.newCanvas('untitled.py');

  expect(await reasons('doubt')).toStrictEqual({
    '.env': 'Named like a file of secrets',
    '.env.example': undefined,
    'brief.txt': 'Attached to a message',
    'config.py': 'Seems to hold a GitHub token',
    'fixture.py': undefined,
    'images/plot-1.png': 'A figure from a script',
    'kept.log': undefined,
    'logo.png': 'Replaces a file that was never downloaded',
    'logs.zip': 'An uploaded file',
    'logs/one.txt': 'An uploaded file',
    'new.py': undefined,
    'results/search.txt': 'Saved output of a tool',
    'run.log': 'Ignored by .gitignore',
    'untitled.py': 'An untitled canvas',
  });
});

test('a file that would damage the repository cannot be ticked', async () => {
  const { workspace, tree, write, reasons } = await start({
    'redacted.txt': '(key removed)\n',
    'clash.txt': 'one\n',
  });
  const { checkout, volume } = tree();
  const files = checkout.files.map((file) =>
    file.path === 'redacted.txt' ? { ...file, sha: 'f'.repeat(40) } : file,
  );
  files.push(
    { path: 'vendor', mode: MODES.submodule, size: 0, absence: 'submodule' },
    { path: 'art.psd', mode: MODES.file, size: 1, absence: 'lfs' },
    { path: 'latest', mode: MODES.link, size: 1, absence: 'link' },
    { path: 'art/logo.png', mode: MODES.file, size: 1, absence: 'binary' },
  );
  const base = workspace.find('clash.txt')!.revision.hash;
  const inTheWay = ['vendor/x.py', 'art', 'art.psd', 'latest/x.py', '.git/config'];
  for (const path of ['redacted.txt', 'clash.txt', ...inTheWay]) await write(path);
  await workspace.write('clash.txt', 'theirs\n', { author: 'import', source: 'branch', base });
  putCheckout(volume.table, { ...checkout, files });

  expect(await reasons('obstacle')).toEqual({
    '.git/config': expect.stringContaining('.git'),
    art: expect.stringContaining('folder of this name'),
    'art.psd': expect.stringContaining('LFS'),
    'latest/x.py': expect.stringContaining('in its way'),
    'clash.txt': expect.stringContaining('review'),
    'redacted.txt': expect.stringContaining('backup'),
    'vendor/x.py': expect.stringContaining('submodule'),
  });
});

test('nothing can be written over a link, a submodule or a file in Git LFS', async () => {
  const { workspace, write, tree } = await start({
    'a.txt': 'one\n',
    link: { mode: MODES.link },
    vendor: { mode: MODES.submodule },
    'art.psd': { absence: 'lfs' },
  });
  for (const path of ['link', 'link/x', 'vendor', 'vendor/x', 'art.psd']) {
    await expect(write(path), path).rejects.toThrow('cannot be written');
    expect(() => workspace.rename(workspace.find('a.txt')!.id, path), path).toThrow('cannot be written');
  }
  await uploadAll(workspace, [new File(['new'], 'art.psd')]);
  expect(await candidatesOf(tree())).toMatchObject([{ path: 'art-2.psd', before: undefined }]);
});

test('a folder takes a file’s place only together with its deletion', async () => {
  const { workspace, tree, write } = await start({ docs: 'one\n' });
  workspace.delete(workspace.find('docs')!.id);
  await write('docs/index.md');
  const all = await candidatesOf(tree());
  expect(faultInChoice(all, all.slice(1))).toContain('tick both');
  expect(faultInChoice(all, all)).toBeUndefined();
});

test('the files of CI are known', () => {
  const ci = [
    '.github/workflows/a.yml',
    '.gitea/workflows/a.yaml',
    '.forgejo/actions/x/run.sh',
    'x/action.yml',
    '.gitlab-ci.yml',
    '.woodpecker.yml',
    'Jenkinsfile',
  ];
  expect([...ci, '.github/CODEOWNERS', 'src/workflows/a.yml', 'build.py'].filter(isCiFile)).toEqual(ci);
});

test('a message is drafted from the given files alone, without their secrets, and its cost counts', async () => {
  const { app, session, server, conversation, tree, write, sent } = await start();
  await write('a.txt', 'mended\n');
  await write('b.txt', `${KEY}\n`);
  await write('unticked.txt', 'private\n');
  server.reply('Here is a commit message:\n```text\nMend a\nIt was broken.\n```\nAnything else?');
  const files = (await candidatesOf(tree())).slice(0, 2);

  expect(await draftMessage({ services: app, session }, files, signal)).toBe('Mend a\n\nIt was broken.');
  expect(sent(0)).toContain('-one\\n+mended');
  expect(sent(0)).not.toMatch(/ghp_|unticked|private/);
  expect(conversation.spend.value.map(({ purpose }) => purpose)).toEqual(['commit']);
});

test.each([
  '"Mend a"',
  '**Mend a**',
  'Commit message: Mend a',
  '**Commit message:**\n\n`Mend a`',
  '# Mend a\r\n',
])('the answer %j is tidied', (answer) => expect(tidyMessage(answer)).toBe('Mend a'));

test('propose_commit is offered only with a remote, and not to a profile that lists other groups', async () => {
  const { server, say, conversation, tree, sent } = await start();
  const isOffered = async () => {
    server.reply('Hello.');
    await say('Hi');
    return sent(-1).includes('propose_commit');
  };
  conversation.meta.update({ title: 'Named' });
  expect(await isOffered()).toBe(true);
  conversation.meta.update({ tools: ['canvas', 'read', 'write', 'code', 'images', 'tasks', 'children'] });
  expect(await isOffered()).toBe(false);
  conversation.meta.update({ tools: undefined });
  putCheckout(tree().volume.table, { ...tree().checkout, remote: undefined });
  expect(await isOffered()).toBe(false);
});

test.each(['never', 'risky', 'always'] as const)(
  'it waits in the approval mode %s, and reports a denial',
  async (approval) => {
    const { app, session, server, say, conversation, write, results } = await start();
    conversation.meta.update({ approval });
    await write('a.txt');
    server.reply(PROPOSAL, 'Very well.');
    const running = say('Commit');
    const asked = await approvalIn(app, session);
    expect([asked.detail, asked.trustable]).toEqual(['Mend it', undefined]);
    app.runs.answer(session.id, asked.id, { approved: false, reason: 'Add a test' });
    await running;
    expect(results()).toEqual([
      'The user denied this commit, and nothing was pushed. Their reason: Add a test',
    ]);
  },
);

test('it claims no commit without changes, after a bare approval, or after Stop', async () => {
  const { app, session, server, say, write, results } = await start();
  server.reply(PROPOSAL, 'Oh.', PROPOSAL, PROPOSAL);
  await say('Commit');
  await write('a.txt');
  const running = say('Now');
  const { id } = await approvalIn(app, session);
  app.runs.answer(session.id, id, { approved: true, always: true });
  await expect.poll(() => app.runs.states.value.get(session.id)?.approval?.id ?? id).not.toBe(id);
  app.runs.stop(session.id);
  await running;
  expect(results()).toEqual([
    'There is nothing to commit: no file has changed.',
    expect.stringContaining('Nothing was committed'),
    'The user stopped this call.',
  ]);
});

test('the agent is told once of a commit and a pull request that the user made', async () => {
  const { server, say, conversation, tree, sent } = await start();
  conversation.meta.update({ title: 'Named' });
  const commit = { ...BASE_COMMIT, sha: 'a'.repeat(40), message: 'By hand' };
  const move: BaseMove = {
    kind: 'commit',
    time: Date.now(),
    commit,
    ref: { kind: 'branch', name: 'work' },
    changes: [],
  };
  const pullRequest = { branch: 'work', number: 7, url: 'https://git.test/pulls/7' };
  putCheckout(tree().volume.table, { ...moveBase(tree().checkout, move), pullRequest });
  server.reply('Good.', 'Yes.');
  await say('One');
  await say('Two');
  expect(sent(-1).match(/pushed commit a{40} to the branch work|opened pull request #7/g)).toHaveLength(2);
});

test('a child of an agent with the default tools proposes a commit too, and waits', async () => {
  const { app, session, server, say, conversation, write } = await start();
  conversation.meta.update({ approval: 'never' });
  await write('a.txt');
  childScript(server, 'Commit it', PROPOSAL, 'It was denied.');
  server.reply(launch({ task: 'Commit it', workspace: 'shared' }), 'Waiting.', 'Done.');
  const running = say('Go');
  const waiting = () => childApprovals(session.id, app.list.rows.value ?? [], app.runs.states.value)[0];
  await expect
    .poll(waiting, { timeout: 10_000 })
    .toMatchObject({ approval: { tool: 'propose_commit', detail: 'Mend it' } });
  app.runs.answer(waiting().child.id, waiting().approval.id, { approved: false });
  await running;
});

test('no draft is made past a spending limit, and a local conversation’s is made by its own model', async () => {
  const { app, session, server, tree, write } = await start(undefined, { preset: 'ollama' });
  await app.connections.refresh(app.settings.connections.get('test')!);
  const hosted = await startModelServer();
  onTestFinished(() => hosted.close());
  await app.connections.save({
    id: 'hosted',
    name: 'Hosted',
    preset: 'custom',
    baseUrl: hosted.url,
    models: [{ id: MODEL }],
  });
  app.settings.preferences.update({
    helperModel: { connection: 'hosted', model: MODEL },
    conversationLimit: { tokens: 100 },
  });
  await write('a.txt');
  server.reply({ text: 'Mend a', usage: { input: 200, output: 5 } });
  const draft = async () => draftMessage({ services: app, session }, await candidatesOf(tree()), signal);

  expect(await draft()).toBe('Mend a');
  await expect(draft()).rejects.toThrow('100 tokens');
  expect([server.requests.length, hosted.requests.length]).toEqual([1, 0]);
});
