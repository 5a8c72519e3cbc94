/** Opening a repository and downloading its files, against a GitHub server that real Git stands behind, and a real Gitea. */
import { BlobReader, ZipReader } from '@zip.js/zip.js';
import { unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MODES } from '$lib/domain/checkout';
import { readRemote } from '$lib/features/repositories/open-remote';
import { deleteConversations } from '$lib/store/conversations/delete';
import { absentFiles, changesOf } from '$lib/workspace/checkout/changes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { downloadFile, readBaseFile } from '$lib/workspace/checkout/download/download';
import { readerOf } from '$lib/workspace/checkout/download/lookup';
import {
  findRemote,
  readGitHubAccess,
  saveGiteaServer,
  saveGitHubAccess,
} from '$lib/workspace/checkout/host-access';
import { addCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { fetchCheckout } from '$lib/workspace/checkout/open/fetch-checkout';
import { untrustedTextIds } from '$lib/workspace/files/untrusted-text';
import { upload } from '$lib/workspace/files/upload';
import { zipWorkspace } from '$lib/export/zip-workspace';
import { startWithFiles } from '../support/file-tools';
import { openApp, openSession } from '../support/memory-app';
import { onDevice } from '../support/remains';
import { startGitea } from '../support/servers/gitea-server';
import { startGitHub } from '../support/servers/github-server';
import type { Files } from '../support/servers/github-server/bare-repository';

const TOKEN = 'test-token-1234';
const PICTURE = new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 1, 2, 3]);
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 12345\n`;
const ODD: Files = {
  'README.md': '# App\n',
  'assets/logo.png': PICTURE,
  'data/table.dat': new Uint8Array([1, 0, 2, 0]),
  'big.txt': 'A line of a large file.\n'.repeat(50_000),
  'film.mp4': POINTER,
  docs: { content: 'README.md', mode: MODES.link },
  'vendor/lib': { content: '1'.repeat(40), mode: MODES.submodule },
  'back\\slash.txt': 'x',
  'cafe\u0301.txt': 'decomposed',
  'caf\u00e9.txt': 'composed',
};

async function setUp(files: Files) {
  const chat = await startWithFiles({});
  const github = await startGitHub(files, { token: TOKEN });
  onTestFinished(() => github.close());
  const { store } = chat.app;
  await saveGitHubAccess(store, { address: github.url, token: TOKEN });
  const remote = { host: 'github' as const, address: github.url, repository: 'acme/app' };

  /** Also gives how many requests it took. */
  async function open(session = chat.session) {
    const before = github.requests.length;
    await addCheckout(session.workspace.volume, await fetchCheckout(store, remote, undefined));
    await store.saved();
    return { tree: workingTreeOf(session.workspace)!, requests: github.requests.length - before };
  }
  const tree = () => workingTreeOf(chat.session.workspace)!;
  return { ...chat, store, workspace: chat.session.workspace, github, remote, open, tree };
}

test('bytes and modes stay exact, dotfiles are taken, and all of it is untrusted', async () => {
  const { open, workspace, github } = await setUp({
    'crlf.txt': 'one\r\ntwo\r\n',
    'bom.txt': '\ufeffmark\n',
    'latin.txt': Buffer.from('caf\xe9\n', 'latin1'),
    'empty.png': '',
    '.github/ci.yml': 'on: push',
    'project/own.txt': 'It is no project of Easel’s.\n',
    'run.sh': { content: 'echo\n', mode: MODES.executable },
  });
  const { tree } = await open();
  const listed = github.repository.list('main', '-r');
  expect(tree.checkout.files).toMatchObject(listed.map(({ path, mode, sha }) => ({ path, mode, sha })));
  for (const { path, sha } of listed) {
    const { id } = workspace.find(path)!;
    expect(Buffer.from(await workspace.read(id)), path).toEqual(github.repository.object(sha)!.content);
    expect(untrustedTextIds(workspace, id)).not.toEqual([]);
  }
  expect(changesOf(tree)).toEqual([]);
});

test('3,000 files take some twenty requests, a nearby commit almost none, and the model is not flooded', async () => {
  const paths = Array.from({ length: 3000 }, (_, at) => `src/part${at % 30}/file${at}.py`);
  const { open, app, github, server, session, say } = await setUp({
    ...Object.fromEntries(paths.map((path) => [path, `# ${path}\n`])),
    'data.dat': new Uint8Array([0, 1]),
  });
  expect((await open()).requests).toBeLessThanOrEqual(20);
  expect((await open(await openSession(app))).requests).toBeLessThanOrEqual(4);
  github.repository.push({ [paths[7]]: 'changed\n' });
  const next = await openSession(app);
  expect((await open(next)).requests).toBeLessThanOrEqual(5);
  expect(await next.workspace.readText(next.workspace.find(paths[7])!.id)).toBe('changed\n');

  server.reply('One', 'Two');
  await say('Hello');
  const { path } = session.conversation;
  const logged = JSON.stringify(path.value).length;
  await say('Again');
  expect(JSON.stringify(server.requests.at(-1)!.messages).length).toBeLessThan(6000);
  expect(JSON.stringify(server.requests[0].messages)).not.toContain('New file');
  // The log lists the files once, so that a branch knows them.
  expect(logged).toBeLessThan(150 * paths.length);
  expect(JSON.stringify(path.value).length - logged).toBeLessThan(2000);
});

test('a stored content that is not what it should be is read again, and a deletion leaves no trace', async () => {
  const { open, app, store, session, github } = await setUp({ 'plan.txt': 'The private plan\n' });
  const [{ hash, sha }] = (await open()).tree.checkout.files;
  await store.db.blobs.put({ hash: hash!, data: new Uint8Array([1]), deflated: false });
  const second = await openSession(app);
  expect((await open(second)).tree.checkout.files[0].hash).toBe(hash);
  expect(JSON.stringify(github.requests.at(-1)!.body)).toContain(sha);

  await deleteConversations(store, [session.id, second.id]);
  expect(await onDevice(app, new RegExp(`${sha}|${hash}|plan|acme`))).toEqual([]);
});

test('an opening that is cancelled stores nothing, and none mixes into other files', async () => {
  const { open, app, store, remote, workspace } = await setUp({ 'plan.txt': 'The private plan\n' });
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: (done: number) => done > 0 && stop.abort() };
  await expect(fetchCheckout(store, remote, undefined, options)).rejects.toThrow('aborted');
  await workspace.write('mine.txt', 'Mine', { author: 'user' });
  await expect(open()).rejects.toThrow('already has files');
  expect(await onDevice(app, 'plan')).toEqual([]);
});

test('a repository that is past a limit is refused before any file is read', async () => {
  const many = Array.from({ length: 10_001 }, (_, at) => [`d${at % 100}/${at}.txt`, 'x']);
  const { open, github } = await setUp(Object.fromEntries(many));
  await expect(open()).rejects.toThrow('10,000');
  expect(github.requests.filter(({ method }) => method === 'POST')).toEqual([]);
});

test('an empty repository opens, and the model is told so', async () => {
  const { open, use, server } = await setUp({});
  expect((await open()).tree.checkout.files).toEqual([]);
  await use('write_file', { path: 'README.md', content: 'Hello\n' });
  expect(JSON.stringify(server.requests.at(-1)!.messages)).toContain('which has no commits yet');
});

test('a pasted address finds its branch, and a typed token is saved only once it has worked', async () => {
  const { store, github } = await setUp({ 'src/a.py': 'a\n' });
  github.repository.push({ 'src/a.py': 'b\n' }, { branch: 'fix/login' });
  await saveGitHubAccess(store, { address: github.url });
  const found = await findRemote(store, `${github.url}/acme/app/blob/fix/login/src/a.py`);
  await expect(readRemote(store, found, { ref: '', token: 'wrong' }, {})).rejects.toThrow(
    'refused the token',
  );
  expect((await readGitHubAccess(store)).token).toBeUndefined();
  const { checkout } = await readRemote(store, found, { ref: '', token: ` ${TOKEN} ` }, {});
  expect(checkout.history[0].ref).toEqual({ kind: 'branch', name: 'fix/login' });
  expect((await readGitHubAccess(store)).token).toBe(TOKEN);
});

describe('absent files', () => {
  test('each has its reason, which the agent is told', async () => {
    const { open, use } = await setUp(ODD);
    const absent = absentFiles((await open()).tree);
    expect(Object.fromEntries(absent.map(({ path, absence }) => [path, absence]))).toEqual({
      'assets/logo.png': 'binary',
      'data/table.dat': 'binary',
      'big.txt': 'large',
      'film.mp4': 'lfs',
      docs: 'link',
      'vendor/lib': 'submodule',
      'back\\slash.txt': 'name',
      'cafe\u0301.txt': 'name',
    });
    const { output } = await use('list_files', {});
    for (const line of ['assets/logo.png (8 bytes)', 'docs (symbolic link)', 'vendor/lib (submodule)'])
      expect(output).toContain(line);
    const read = async (path: string) => (await use('read_file', { path })).output;
    expect(await read('film.mp4')).toContain('Git LFS');
    expect(await read('docs')).toContain('symbolic link');
    expect(await read('vendor/lib/main.c')).toContain('vendor/lib is a submodule');
    expect(await read('big.txt')).toContain('A line of a large file.');
  });

  test('a download is no change, also when two tabs make it at once', async () => {
    const { open, app, session, workspace, tree } = await setUp(ODD);
    await open();
    const file = tree().checkout.files.find(({ path }) => path === 'data/table.dat')!;
    expect([...(await readBaseFile(tree(), file))]).toEqual([1, 0, 2, 0]);
    expect(workspace.find(file.path)).toBeUndefined();

    const tab = await openApp(app.store.name);
    const other = workingTreeOf((await openSession(tab, session.id)).workspace)!;
    await Promise.all([tree(), tree(), other].map((each) => downloadFile(each, file.path)));
    await Promise.all([app.store.saved(), tab.store.saved()]);
    await app.store.refresh();
    expect(await readerOf(workspace)('assets/logo.png')).toEqual(PICTURE);
    expect(changesOf(tree())).toEqual([]);
  });

  test('the agent moves and deletes them, and does not write over one unread', async () => {
    const { open, use, tree } = await setUp(ODD);
    await open();
    expect((await use('write_file', { path: 'big.txt', content: 'x' })).output).toContain('not read it');
    expect((await use('move_file', { path: 'README.md', new_path: 'assets/logo.png' })).failed).toBe(true);
    await use('move_file', { path: 'assets/logo.png', new_path: 'logo.png' });
    await use('delete_file', { path: 'data/table.dat' });
    expect(changesOf(tree()).map(({ path, after }) => [path, !!after])).toEqual([
      ['assets/logo.png', false],
      ['data/table.dat', false],
      ['logo.png', true],
    ]);
  });

  test('nothing takes the place of a link, a submodule or their folders', async () => {
    const { open, workspace, tree } = await setUp(ODD);
    await open();
    const { id } = workspace.find('README.md')!;
    for (const path of ['docs', 'docs/a', 'vendor', 'vendor/lib', 'vendor/lib/a', 'film.mp4', 'big.txt/a']) {
      await expect(workspace.write(path, 'x', { author: 'script' }), path).rejects.toThrow(
        'cannot be written',
      );
      expect(() => workspace.rename(id, path), path).toThrow('cannot be written');
    }
    expect(changesOf(tree())).toEqual([]);
    expect((await upload(workspace, 'big.txt', PICTURE)).path).toBe('big-2.txt');
    await workspace.write('vendor/notes.txt', 'x', { author: 'script' });
  });

  test('a search finds their paths, names those that it skipped, and downloads one that it is given', async () => {
    const { open, use, tree } = await setUp(ODD);
    await open();
    expect((await use('search_files', { query: 'logo' })).output).toBe(
      'assets/logo.png\n[Not searched: big.txt (not downloaded; search it by its path)]',
    );
    expect((await use('search_files', { query: 'large', path: 'big.txt' })).output).toContain('big.txt:1:');
    expect(changesOf(tree())).toEqual([]);
  });

  test('a zip of the workspace has them, or says how many it lacks', async () => {
    const { open, workspace, github } = await setUp(ODD);
    await open();
    const { blob, lack } = await zipWorkspace(workspace);
    const files = unzipSync(new Uint8Array(await blob.arrayBuffer()));
    expect(Object.keys(files)).toEqual([
      'README.md',
      'caf\u00e9.txt',
      'assets/logo.png',
      'big.txt',
      'data/table.dat',
    ]);
    expect(files['assets/logo.png']).toEqual(PICTURE);
    expect(lack).toEqual({ count: 5, reason: expect.stringContaining('cannot open') });
    github.limit({ seconds: 600 });
    expect((await zipWorkspace(workspace)).lack).toEqual({
      count: 8,
      reason: expect.stringContaining('rate limit'),
    });
  });

  test('a zip of the workspace keeps a file executable, also an absent or a renamed one', async () => {
    const script = (content: string) => ({ content, mode: MODES.executable });
    const { open, workspace } = await setUp({
      'README.md': '# App\n',
      'old.sh': script('echo old\n'),
      'run.sh': script('echo\n'),
      tool: script('ELF\0'),
    });
    await open();
    workspace.rename(workspace.find('old.sh')!.id, 'new.sh');
    const entries = await new ZipReader(new BlobReader((await zipWorkspace(workspace)).blob)).getEntries();
    const executables = entries.filter(({ executable }) => executable).map(({ filename }) => filename);
    expect(executables).toEqual(['new.sh', 'run.sh', 'tool']);
  });

  test('a long wait for a rate limit fails with its end where nobody would see it', async () => {
    const { open, use, github } = await setUp(ODD);
    await open();
    github.limit({ seconds: 600 });
    expect((await use('read_file', { path: 'big.txt' })).output).toMatch(/cannot be downloaded before \d/);
  });
});

test('the instructions reach the agent through a link', async () => {
  const { open, use, server } = await setUp({
    'AGENTS.md': { content: 'docs/rules.md', mode: MODES.link },
    'docs/rules.md': 'Use tabs.\n',
  });
  await open();
  await use('list_files', {});
  expect(JSON.stringify(server.requests.at(-1)!.messages)).toContain('Use tabs.');
});

test('a public repository on a real Gitea opens without a token, with the same reasons', async () => {
  const gitea = await startGitea();
  onTestFinished(() => gitea.close());
  const { remote } = await gitea.createRepository({
    'AGENTS.md': { link: 'rules.md' },
    'rules.md': 'Use tabs.\r\n',
    'film.mp4': POINTER,
    'logo.png': PICTURE,
  });
  const { app, session, server, use } = await startWithFiles({});
  await saveGiteaServer(app.store, { address: gitea.url });
  await addCheckout(session.workspace.volume, await fetchCheckout(app.store, remote, undefined));
  const tree = workingTreeOf(session.workspace)!;
  expect(absentFiles(tree).map(({ absence }) => absence)).toEqual(['link', 'lfs', 'binary']);
  expect(await readerOf(session.workspace)('logo.png')).toEqual(PICTURE);
  expect((await use('read_file', { path: 'AGENTS.md' })).output).toContain('It points to rules.md.');
  expect(JSON.stringify(server.requests[0].messages)).toContain('Use tabs.');
  expect(changesOf(tree)).toEqual([]);
});
