/** The Gitea client against a real Gitea, with real Git as the judge. */
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { MODES } from '$lib/domain/checkout';
import { describeStopped } from '$lib/features/commits/push';
import { Gitea } from '$lib/git-hosts/gitea/gitea';
import { checkServer } from '$lib/git-hosts/gitea/repository-api';
import type { GitHost, HostOptions, NewCommit } from '$lib/git-hosts/host';
import { startGitea, type Files, type Gitea as Server } from '../support/servers/gitea-server';

const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const LFS = {
  '.gitattributes': '*.psd filter=lfs diff=lfs merge=lfs -text\n',
  'art.psd': `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 12\n`,
};
const ODD_NAMES = ['with space/%41 #?&.txt', 'ünï/文.md', 'q"uo\\te', ' edge ', '-dash'];

let server: Server;
// Pages and batches are smaller than usual, so that few files need several of each.
beforeAll(async () => {
  const api = { DEFAULT_GIT_TREES_PER_PAGE: 20, DEFAULT_PAGING_NUM: 12, DEFAULT_MAX_BLOB_SIZE: 1000 };
  server = await startGitea({ api });
});
afterAll(() => server.close());
afterEach(() => void vi.unstubAllGlobals());

async function open(files?: Files, options?: HostOptions) {
  const repository = await server.createRepository(files, { private: true });
  const host = new Gitea({ ...repository.remote, token: server.token }, options);
  const branches = () =>
    repository
      .clone()
      .git('ls-remote', '--heads', 'origin')
      .match(/(?<=refs\/heads\/).+/g);
  return { ...repository, host, branches, parent: (await host.resolve()).commit?.sha };
}

type Writes = Record<string, string | Bytes | { executable: string } | null>;

async function commitOf(host: GitHost, parent: string | undefined, writes: Writes, branch = 'work') {
  const tree = parent ? await host.tree(parent, 100) : [];
  const files = Object.entries(writes).map(([path, file]) => {
    const before = tree.find((entry) => entry.path === path);
    if (file === null) return { path, before };
    const executable = typeof file === 'object' && 'executable' in file;
    const content = executable ? file.executable : file;
    const mode = executable ? MODES.executable : MODES.file;
    return {
      path,
      before,
      after: { content: typeof content === 'string' ? encodeText(content) : content, mode },
    };
  });
  return {
    parent,
    branch,
    newBranch: true,
    message: 'Mend it\n\n# Why\nBecause.',
    files,
  } satisfies NewCommit;
}

/** Stands between the client and Gitea for the request that makes the commit. */
function atCommit(handle: (send: () => Promise<Response>) => Promise<Response>) {
  const real = fetch;
  vi.stubGlobal('fetch', (url: string, init: RequestInit) =>
    url.endsWith('/diffpatch') ? handle(() => real(url, init)) : real(url, init),
  );
}

describe('reading', () => {
  test('lists what Git lists, and reads every file exactly, with a token that may only read', async () => {
    const many = Array.from({ length: 70 }, (_, at) => [`deep/${at % 7}/${at}.txt`, `${at}\n`]);
    const files = {
      ...Object.fromEntries([...many, ...ODD_NAMES.map((name) => [name, name])]),
      ...LFS,
      'crlf.txt': '\uFEFFa \r\nb',
      'bytes.bin': EVERY_BYTE,
      'large.txt': 'x'.repeat(5000),
      empty: '',
    } as Record<string, string | Bytes>;
    const { remote, clone } = await open({ ...files, 'run.sh': { executable: '' }, link: { link: 'empty' } });
    const { git } = clone();
    git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},vendor`);
    git('commit', '-m', 'Add a submodule');
    git('push');
    const host = new Gitea({ ...remote, token: server.readToken });
    const head = git('rev-parse', 'HEAD');

    const tree = await host.tree(head, 100);
    const listed = git('ls-tree', '-rz', '--format=%(objectmode) %(objectname)', 'HEAD')
      .split('\0')
      .slice(0, -1);
    expect(tree.map(({ mode, sha }) => `${mode} ${sha}`)).toEqual(listed);
    const wanted = tree.filter(({ path }) => path in files);
    const read: Record<string, Bytes | undefined> = {};
    for await (const batch of host.readMany(head, wanted))
      for (const { entry, content } of batch) read[entry.path] = content;
    const bytesOf = (file: string | Bytes) => (typeof file === 'string' ? encodeText(file) : file);
    expect(read).toEqual(
      Object.fromEntries(Object.entries(files).map(([path, file]) => [path, bytesOf(file)])),
    );
    for (const entry of wanted.filter(({ path }) => !path.startsWith('deep/')))
      expect(await host.read(head, entry), entry.path).toEqual(read[entry.path]);

    await expect(host.read(head, { ...wanted[0], sha: '2'.repeat(40) })).rejects.toThrow('not the one');
    await expect(host.tree(head, 30)).rejects.toThrow('more than 30 files');
    expect(await host.info()).toMatchObject({ defaultBranch: 'main', canPush: false });
  });

  test('finds a branch, either kind of tag and a commit, and knows what a commit grew from', async () => {
    const { host, clone, push, parent } = await open({ a: '1' });
    const { git } = clone();
    git('tag', '-a', 'v1', '-m', 'One');
    git('push', 'origin', 'v1', 'HEAD:refs/tags/light/tag', 'HEAD:refs/heads/fix/#1');
    const head = push({ a: '2' }, { message: 'Second\n\nWith a body.' });

    const author = { name: 'tester', email: 'tester@example.test' };
    expect(await host.resolve()).toMatchObject({
      ref: { kind: 'branch', name: 'main' },
      commit: { sha: head, message: 'Second\n\nWith a body.', author },
    });
    for (const [kind, name] of [
      ['branch', 'fix/#1'],
      ['tag', 'v1'],
      ['tag', 'light/tag'],
    ])
      expect(await host.resolve(name)).toMatchObject({ ref: { kind, name }, commit: { sha: parent } });
    expect((await host.resolve(head.slice(0, 7))).ref).toEqual({ kind: 'commit', name: head });
    for (const name of ['fix', 'nothing', 'deadbeef', 'a b'])
      await expect(host.resolve(name)).rejects.toThrow(`no branch, tag or commit named ${name}`);
    expect(await host.info()).toEqual({ defaultBranch: 'main', canPush: true });

    expect(await host.isAncestor(parent!, head)).toBe(true);
    expect(await host.isAncestor(head, parent!)).toBe(false);
    expect(await host.isAncestor('3'.repeat(40), head)).toBe(false);
    git('checkout', '--orphan', 'apart');
    git('commit', '-m', 'Unrelated');
    git('push', 'origin', 'apart');
    expect(await host.isAncestor(head, git('rev-parse', 'HEAD'))).toBe(false);
  });

  test('opens a public repository without a token, and says what keeps it from another', async () => {
    const [{ remote }, hidden] = [await server.createRepository({ a: '1' }), await open({ a: '1' })];
    const host = new Gitea(remote);
    const { sha } = (await host.resolve()).commit!;
    for await (const [{ content }] of host.readMany(sha, await host.tree(sha, 9)))
      expect(content).toEqual(encodeText('1'));
    expect((await host.info()).canPush).toBe(false);
    await expect(new Gitea(hidden.remote).resolve()).rejects.toThrow('A private repository needs a token');
    await expect(new Gitea({ ...remote, token: 'expired' }).resolve()).rejects.toThrow('refused the token');

    expect(await checkServer({ address: server.address, token: server.readToken })).toMatch(/^1\./);
    await expect(checkServer({ address: `${server.url}/a/b/api/v1` })).rejects.toThrow('No Gitea answers');
  });
});

describe('committing', () => {
  test('makes the tree that Git makes, on the parent, though the source branch has moved', async () => {
    const { host, clone, push, parent } = await open({
      ...LFS,
      '.gitattributes': `${LFS['.gitattributes']}*.auto text eol=crlf\n`,
      'crlf.txt': 'a\r\nb\r\n',
      'run.sh': { executable: 'one\n' },
      'old.sh': { executable: 'moved\n' },
      'mode.sh': 'same\n',
      'becomes-folder': 'x',
      'becomes-file/inner': 'x',
      'becomes-empty': 'x',
      'was-empty': '',
      'gone.bin': EVERY_BYTE,
      link: { link: 'crlf.txt' },
      untouched: { executable: ' \r\n' },
    });
    push({ 'crlf.txt': 'theirs\n', later: 'theirs\n' });
    const writes: Writes = {
      'becomes-file/inner': null,
      'becomes-folder': null,
      ...Object.fromEntries(ODD_NAMES.map((name) => [name, name])),
      'crlf.txt': '\uFEFFa  \r\n \tb\r\n\r\n\n',
      'run.sh': { executable: 'two' },
      'old.sh': null,
      'new.sh': { executable: 'moved\n' },
      'mode.sh': { executable: 'same\n' },
      'becomes-folder/inner': 'y',
      'becomes-file': 'y',
      'becomes-empty': '',
      'was-empty': null,
      'new-empty': '',
      'gone.bin': null,
      'new.psd': EVERY_BYTE,
      'new.auto': 'lf\n',
      link: 'a file now',
    };
    const wanted = await commitOf(host, parent, writes);
    wanted.files.sort((a, b) => (a.path < b.path ? -1 : 1));
    const commit = await host.commit(wanted);

    const judge = clone('work');
    expect(judge.git('log', '-1', '--format=%H %P%n%B')).toBe(`${commit.sha} ${parent}\n${wanted.message}`);
    judge.git('checkout', '--detach', parent!);
    judge.commit(writes);
    expect(judge.git('ls-tree', '-r', commit.sha)).toBe(judge.git('ls-tree', '-r', 'HEAD'));
  });

  test('adds to its branch, and refuses once that has moved, exists or is gone', async () => {
    const { host, clone, push, parent, branches } = await open({ a: '1\n', b: '1\n' });
    const first = await host.commit(await commitOf(host, parent, { a: '2\n' }));
    const next = async (from: string) => ({ ...(await commitOf(host, from, { a: from })), newBranch: false });
    const second = await host.commit(await next(first.sha));
    const theirs = push({ b: 'theirs\n' }, { branch: 'work' });

    await expect(host.commit(await next(second.sha))).rejects.toMatchObject({ reason: 'moved' });
    const fresh = await commitOf(host, parent, { a: '3\n' });
    await expect(host.commit(fresh)).rejects.toMatchObject({ reason: 'exists' });
    await expect(host.commit({ ...fresh, branch: 'work/inner' })).rejects.toThrow('clashes with the name');
    await expect(host.commit({ ...fresh, branch: 'a b' })).rejects.toThrow('not a name that Git allows');
    await expect(host.commit({ ...fresh, branch: 'gone', newBranch: false })).rejects.toThrow('deleted');
    await expect(host.commit({ ...fresh, branch: 'x', parent: '4'.repeat(40) })).rejects.toThrow('no longer');
    expect(clone('work').git('rev-list', 'HEAD').split('\n')).toEqual([
      theirs,
      second.sha,
      first.sha,
      parent,
    ]);
    expect(branches()).toEqual(['main', 'work']);
  });

  test('overwrites nothing when someone pushes between the check and the commit', async () => {
    const { host, clone, push, parent } = await open({ a: '1\n', b: '1\n' });
    const ours = { ...(await commitOf(host, parent, { a: 'ours\n' }, 'main')), newBranch: false };
    atCommit((send) => (push({ a: 'theirs\n' }), send()));
    await expect(host.commit(ours)).rejects.toMatchObject({ reason: 'moved' });
    expect(clone().read('a').toString()).toBe('theirs\n');

    vi.unstubAllGlobals();
    const { sha } = (await host.resolve()).commit!;
    const again = { ...(await commitOf(host, sha, { a: 'ours\n' }, 'main')), newBranch: false };
    atCommit((send) => (push({ b: 'theirs\n' }), send()));
    await expect(host.commit(again)).rejects.toThrow('on top of theirs');
    expect(clone().git('grep', '')).toBe('a:ours\nb:theirs');
  });

  test('leaves no branch after a failure, and finds its commit after a lost answer or Stop', async () => {
    const stop = new AbortController();
    const { host, parent, branches, remote, clone } = await open({ a: '1\n' }, { signal: stop.signal });
    const wanted = await commitOf(host, parent, { a: '2\n' });
    await expect(new Gitea({ ...remote, token: server.readToken }).commit(wanted)).rejects.toThrow(
      'only read',
    );
    const unfit = { ...wanted, files: [{ ...wanted.files[0], path: 'missing' }] };
    await expect(host.commit(unfit)).rejects.toThrow('did not make the commit');
    atCommit(() => Promise.resolve(new Response('', { status: 413 })));
    await expect(host.commit(wanted)).rejects.toThrow(/larger than.*Download patch/);
    expect(branches()).toEqual(['main']);

    vi.unstubAllGlobals();
    atCommit(async (send) => {
      stop.abort();
      await send();
      throw new TypeError('Failed to fetch');
    });
    expect((await host.commit(wanted)).sha).toBe(clone('work').git('rev-parse', 'HEAD'));
  });

  describe('Stop ends a wait for the rate limit, and says what the repository has', () => {
    test.each([
      ['making the branch', '/branches', false, 'This attempt pushed nothing', ['main']],
      ['the commit', '/diffpatch', false, 'No commit was pushed, but the branch work', ['main', 'work']],
      ['looking after a lost answer', '/diffpatch', true, 'before the host said', ['main', 'work']],
    ])('at %s', async (_, step, arrives, message, expected) => {
      const stop = new AbortController();
      const options = { signal: stop.signal, onWait: () => void setTimeout(() => stop.abort()) };
      const { host, parent, branches, clone } = await open({ a: '1\n' }, options);
      const wanted = await commitOf(host, parent, { a: '2\n' });
      const real = fetch;
      let isLimited = false;
      vi.stubGlobal('fetch', async (url: string, init: RequestInit) => {
        if (!isLimited && !url.endsWith(step)) return real(url, init);
        const isLost = arrives && !isLimited;
        isLimited = true;
        if (!isLost) return new Response('', { status: 429, headers: { 'retry-after': '1800' } });
        await real(url, init);
        throw new TypeError('Failed to fetch');
      });
      expect(await host.commit(wanted).catch(describeStopped)).toContain(message);
      expect(branches()).toEqual(expected);
      expect(String(clone(expected.at(-1)).read('a'))).toBe(arrives ? '2\n' : '1\n');
    });
  });

  test('says when a rule refuses the branch, or lets it be made but neither changed nor removed', async () => {
    const { host, parent, branches, remote } = await open({ a: '1\n' });
    const rules = `/repos/${remote.repository}/branch_protections`;
    await server.api('POST', rules, { rule_name: 'closed/*' });
    await server.api('POST', rules, { rule_name: 'half/*', enable_push: true, protected_file_patterns: 'a' });
    const wanted = await commitOf(host, parent, { a: '2\n' });
    await expect(host.commit({ ...wanted, branch: 'closed/x' })).rejects.toThrow('A rule may protect');
    expect(branches()).toEqual(['main']);
    await expect(host.commit({ ...wanted, branch: 'half/x' })).rejects.toThrow('the unused branch half/x');
  });

  test('makes the first commit of an empty repository, unless a mode would be lost', async () => {
    const { host, clone, branches } = await open();
    expect(await host.resolve()).toEqual({ ref: { kind: 'branch', name: 'main' } });
    expect((await host.info()).canPush).toBe(true);
    const first = (writes: Writes) => commitOf(host, undefined, writes, 'main');
    await expect(host.commit(await first({ 'a.sh': { executable: '' } }))).rejects.toThrow('Download patch');
    expect(branches()).toBeNull();

    const writes = { '.gitattributes': LFS['.gitattributes'], 'new.psd': EVERY_BYTE, ' a ': ' \r\n', e: '' };
    const { sha } = await host.commit(await first(writes));
    const judge = clone();
    judge.commit(writes);
    expect(judge.git('rev-parse', `${sha}^{tree}`)).toBe(judge.git('rev-parse', 'HEAD^{tree}'));
    await expect(host.commit({ ...(await first({ b: '' })), newBranch: false })).rejects.toThrow(
      'new commits',
    );
  });

  test('opens a pull request once, and gives the open one and not an earlier one', async () => {
    const { host, parent, remote, url } = await open({ a: '1\n' });
    await host.commit(await commitOf(host, parent, { a: '2\n' }, 'easel/fix'));
    const request = { branch: 'easel/fix', target: 'main', title: 'Mend it', body: 'Why.' };
    await host.openPullRequest(request);
    const pulls = `/repos/${remote.repository}/pulls`;
    await server.api('PATCH', `${pulls}/1`, { state: 'closed' });

    const opened = { branch: 'easel/fix', number: 2, url: `${url}/pulls/2` };
    expect(await host.openPullRequest(request)).toEqual(opened);
    expect(await host.openPullRequest(request)).toEqual(opened);
    expect(await server.api('GET', `${pulls}?state=open`)).toMatchObject([
      { title: 'Mend it', body: 'Why.', head: { ref: 'easel/fix' }, base: { ref: 'main' } },
    ]);
  });
});
