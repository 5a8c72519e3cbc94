/** The GitHub client against the test server, with Git as the judge of what was read and written. */
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { connect } from '$lib/git-hosts/connect/connect';
import {
  BranchConflict,
  GITHUB_API,
  type GitHost,
  type HostOptions,
  type NewCommit,
} from '$lib/git-hosts/host';
import { startGitHub, type GitHubServer } from '../support/servers/github-server';
import type { Files } from '../support/servers/github-server/bare-repository';

const TOKEN = 'github-token';
const APP: Files = { 'README.md': '# App\n', 'src/main.py': 'print(1)\n' };

async function start(files: Files, options?: Parameters<typeof startGitHub>[1]) {
  const github = await startGitHub(files, { token: TOKEN, ...options });
  onTestFinished(github.close);
  const as = (token: string | undefined, hostOptions?: HostOptions, repository = 'acme/app') =>
    connect({ host: 'github', address: github.url, repository, token }, hostOptions);
  return { github, as, host: as(TOKEN), git: github.repository.git.bind(github.repository) };
}

async function readAll(host: GitHost, name?: string): Promise<Map<string, Bytes | undefined>> {
  const sha = (await host.resolve(name)).commit?.sha ?? '';
  const entries = (await host.tree(sha, 10_000)).filter(({ mode }) => mode !== '160000');
  const contents = new Map<string, Bytes | undefined>();
  for await (const batch of host.readMany(sha, entries))
    for (const { entry, content } of batch) contents.set(entry.path, content);
  return contents;
}

function texts(contents: Map<string, Bytes | undefined>): Files {
  return Object.fromEntries(
    [...contents].map(([path, content]) => [path, Buffer.from(content ?? []).toString()]),
  );
}

function manyFiles(count: number, lines = 1): Files {
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`pkg${n % 40}/m${n}.py`, `value = ${n}\n`.repeat(lines)]),
  );
}

/** The commit that makes these changes to main, on a new branch named fix unless `more` says otherwise. */
function commitOf({ repository }: GitHubServer, changes: Files, more?: Partial<NewCommit>): NewCommit {
  const parent = more?.parent ?? repository.ref('refs/heads/main');
  const entries = parent ? repository.list(parent, '-r') : [];
  const files = Object.entries(changes).map(([path, file]) => {
    const entry = entries.find((one) => one.path === path);
    const before = entry && { ...entry, size: entry.size ?? 0 };
    if (file === null) return { path, before };
    const { content, mode } =
      typeof file === 'object' && 'mode' in file ? file : { content: file, mode: '100644' };
    return { path, before, after: { content: new Uint8Array(Buffer.from(content)), mode } };
  });
  return { parent, branch: 'fix', newBranch: true, message: 'Mend it\n\nIt was broken.', files, ...more };
}

const isRefWrite = ({ method, path }: { method: string; path: string }) =>
  method !== 'GET' && path.includes('/git/refs');

test('3,000 text files take under twenty requests', async () => {
  const files = manyFiles(3000, 400);
  const { github, host } = await start(files);
  await host.info();
  expect(texts(await readAll(host))).toEqual(files);
  expect(github.requests.length).toBe(16);
});

test('every content is exact, whatever GraphQL makes of its text', async () => {
  const odd = {
    'bom.cs': encodeText('\uFEFFclass A {}\r\n'),
    'latin.txt': Uint8Array.of(0x63, 0x61, 0x66, 0xe9, 0x0a),
    'long.txt': encodeText('a line\n'.repeat(100_000)),
    'empty.txt': new Uint8Array(),
    'a "b"/é #?%.txt': encodeText('same\n'),
    'copy.txt': encodeText('same\n'),
  };
  const picture = Uint8Array.of(0x89, 0, 1, 2);
  const { github, host } = await start({ ...odd, 'logo.png': picture }, { enterprise: true });
  const contents = await readAll(host);
  const hex = (bytes?: Uint8Array) => bytes && Buffer.from(bytes).toString('hex');
  for (const [path, content] of Object.entries(odd)) expect(hex(contents.get(path)), path).toBe(hex(content));
  expect([contents.has('logo.png'), contents.get('logo.png')]).toEqual([true, undefined]);
  expect(github.requests.filter(({ path }) => path.includes('/git/blobs/'))).toHaveLength(2);

  const head = github.repository.git('rev-parse', 'main');
  const entry = (await host.tree(head, 10)).find(({ path }) => path === 'logo.png');
  expect(await host.read(head, entry!)).toEqual(picture);
  github.intercept(() => ({ status: 200, body: { content: 'AAAA' } }));
  await expect(host.read(head, entry!)).rejects.toThrow('GitHub sent the wrong content for logo.png');
});

test('a batch that times out is halved, also when the failure comes as no answer', async () => {
  const files = manyFiles(900);
  const { github, as } = await start(files);
  github.state.mostObjects = 70;
  expect(texts(await readAll(as(TOKEN)))).toEqual(files);
  expect(github.requests.length).toBeLessThan(35);
  github.intercept(async (_, answer) => {
    const reply = await answer();
    return reply.status === 502 ? 'lost' : reply;
  });
  expect(texts(await readAll(as(TOKEN)))).toEqual(files);
});

test('a server that stops answering ends the reading with an error', async () => {
  const { github, host } = await start(manyFiles(900));
  github.intercept(({ path }, answer) => (/graphql|blobs/.test(path) ? 'lost' : answer()));
  await expect(readAll(host)).rejects.toThrow(/^127\.0\.0\.1:\d+ could not be reached\.$/);
  expect(github.requests.length).toBeLessThan(40);
});

test('without a token, files come from the raw host only for GitHub’s own address', async () => {
  const { github, as } = await start(APP, { isPublic: true });
  expect(texts(await readAll(as(undefined)))).toEqual(APP);
  expect(await as(undefined).info()).toEqual({
    defaultBranch: 'main',
    canPush: false,
  });

  const raw: (string | null)[] = [];
  const loopback = fetch;
  vi.stubGlobal('fetch', (url: string, init: RequestInit) => {
    if (url.startsWith(`${GITHUB_API}/`)) return loopback(url.replace(GITHUB_API, github.url), init);
    const [, commit, path] = /^https:\/\/raw\.githubusercontent\.com\/acme\/app\/(\w+)\/(.+)/.exec(url) ?? [];
    raw.push(new Headers(init.headers).get('authorization'));
    return Promise.resolve(
      new Response(new Uint8Array(github.repository.run(['show', `${commit}:${path}`]))),
    );
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  const own = (token?: string) =>
    connect({ host: 'github', address: GITHUB_API, repository: 'acme/app', token });
  github.requests.length = 0;
  expect(texts(await readAll(own()))).toEqual(APP);
  expect(github.requests).toHaveLength(4);
  expect(texts(await readAll(own(TOKEN)))).toEqual(APP);
  expect(raw).toEqual([null, null]);
});

test('a name is a branch, a tag or a commit', async () => {
  const { github, host, git } = await start(APP);
  const first = git('rev-parse', 'main');
  const second = github.repository.push({ 'a.txt': 'a' }, { branch: 'feature/ü#1', message: 'Add a' });
  git('tag', 'light', first);
  git('tag', '-a', '-m', 'Release', 'v1/0', second);
  git('tag', '-a', '-m', 'A tag of a tag', 'nested', 'v1/0');
  git('tag', 'main', second);
  git('tag', 'tree', `${first}^{tree}`);
  const found = async (name?: string) => {
    const { ref, commit } = await host.resolve(name);
    return [ref.kind, ref.name, commit?.sha];
  };
  expect(await found()).toEqual(['branch', 'main', first]);
  expect(await found('feature/ü#1')).toEqual(['branch', 'feature/ü#1', second]);
  expect(await found('light')).toEqual(['tag', 'light', first]);
  expect(await found('v1/0')).toEqual(['tag', 'v1/0', second]);
  expect(await found('nested')).toEqual(['tag', 'nested', second]);
  expect(await found(second.slice(0, 7).toUpperCase())).toEqual(['commit', second, second]);
  expect((await host.resolve(second)).commit).toMatchObject({
    message: 'Add a',
    author: { name: git('log', '-1', '--format=%an', second) },
  });
  await expect(host.resolve('tree')).rejects.toThrow('The tag tree names a tree, and not a commit.');
  for (const name of ['feature', 'abcdef0'])
    await expect(host.resolve(name)).rejects.toThrow(`acme/app has no branch, tag or commit “${name}”.`);
  await expect(host.resolve('../../../user')).rejects.toThrow('is not a name that Git allows');
});

test('a commit is an ancestor only of those that hold it', async () => {
  const { github, host, git } = await start(APP);
  const first = git('rev-parse', 'main');
  const [side, next] = ['side', 'main'].map((branch) => github.repository.push({ [branch]: '' }, { branch }));
  const unrelated = git('commit-tree', '-m', 'Start anew', `${first}^{tree}`);
  const answers = [first, next, side, unrelated].map((sha = '') => host.isAncestor(sha, next ?? ''));
  expect(await Promise.all(answers)).toEqual([true, true, false, false]);
});

test('a listing that GitHub cuts short is completed, and one over the limit is refused at once', async () => {
  const { github, host, git } = await start({
    ...Object.fromEntries(Object.entries(manyFiles(12)).map(([path, text]) => [`deep/${path}`, text])),
    'run.sh': { content: 'echo', mode: '100755' },
    link: { content: 'run.sh', mode: '120000' },
    vendor: { content: '1'.repeat(40), mode: '160000' },
  });
  const head = git('rev-parse', 'main');
  github.state.longestListing = 10;
  const listed = (await host.tree(head, 15)).map(({ mode, sha, path }) => `${mode} ${sha} ${path}`);
  expect(listed.sort()).toEqual(
    git('ls-tree', '-r', '--format=%(objectmode) %(objectname) %(path)', head).split('\n').sort(),
  );
  await expect(host.tree(head, 14)).rejects.toThrow('acme/app has more than 14 files');
  github.requests.length = 0;
  await expect(host.tree(head, 2)).rejects.toThrow('more than 2 files');
  expect(github.requests).toHaveLength(1);

  const nothing = git('commit-tree', '-m', 'Nothing', github.repository.writeTree(undefined, []));
  expect(await host.tree(nothing, 10)).toEqual([]);
});

test('each refusal to read names its cause', async () => {
  const { github, as } = await start(APP);
  github.state.tokens.outsider = { needsSignOn: true };
  await expect(as(undefined).resolve('main')).rejects.toThrow(
    'GitHub has no repository acme/app. A private repository needs a token',
  );
  await expect(as(TOKEN, {}, 'acme/other').resolve()).rejects.toThrow(
    'GitHub has no repository acme/other, or the token cannot see it.',
  );
  await expect(as('expired').resolve()).rejects.toThrow('GitHub refused the token');
  await expect(as('outsider').resolve()).rejects.toThrow('single sign-on');
  github.intercept(({ token }) => ({ status: 400, body: { message: `No use for ${token}` } }));
  await expect(as(TOKEN).resolve()).rejects.toThrow(/No use for \(the token\)$/);
  github.intercept(() => ({ status: 200, body: '<html>' }));
  await expect(as(TOKEN).resolve()).rejects.toThrow('did not answer as GitHub’s API does');
});

test('a renamed repository is followed, but the token never goes to another host', async () => {
  const { github, as, git } = await start(APP);
  github.state.names.unshift('moved/tool');
  expect(texts(await readAll(as(TOKEN)))).toEqual(APP);
  const { sha } = await as(TOKEN).commit(commitOf(github, { 'a.txt': 'a' }));
  expect(git('rev-parse', 'fix')).toBe(sha);
  const request = { branch: 'fix', target: 'main', title: 'Mend it', body: '' };
  expect((await as(TOKEN).openPullRequest(request)).url).toBe('https://github.test/moved/tool/pull/1');
  expect((await as(TOKEN).openPullRequest(request)).number).toBe(1);

  const other = (await start(APP, { isPublic: true })).github;
  github.intercept(({ path }) => ({ status: 301, headers: { location: other.url + path } }));
  await expect(as(TOKEN).info()).rejects.toThrow(
    `sends requests on to ${other.url}, which does not get the token`,
  );
  expect(other.requests.map(({ token }) => token)).toEqual([undefined]);
});

test.each([
  { limit: 'REST', after: 1 },
  { limit: 'GraphQL', after: 4 },
  { limit: 'secondary', after: 4, secondary: true },
])('the $limit rate limit is waited for', async (limit) => {
  const { github, as } = await start(APP);
  const waits: (number | undefined)[] = [];
  github.limit({ seconds: 1, ...limit });
  expect(texts(await readAll(as(TOKEN, { onWait: (until) => waits.push(until) })))).toEqual(APP);
  expect([waits[0], waits.at(-1)]).toEqual([expect.any(Number), undefined]);
  expect(github.requests.length).toBe(5 + waits.length / 2);
  expect(waits.length).toBeLessThanOrEqual(4);
});

test('a wait says when it ends, and can be stopped', async () => {
  const { github, as } = await start(APP);
  const stop = new AbortController();
  const waits: (number | undefined)[] = [];
  const onWait = (until?: number) => {
    waits.push(until && Math.round((until - Date.now()) / 60_000));
    stop.abort(new Error('Stopped'));
  };
  github.limit({ seconds: 1800 });
  await expect(as(TOKEN, { signal: stop.signal, onWait }).info()).rejects.toThrow('Stopped');
  expect(waits).toEqual([30, undefined]);
  expect(github.requests).toHaveLength(1);
});

test('a commit has the very tree that Git makes of the same changes, and its branch moves last', async () => {
  const { github, host, git } = await start({
    ...APP,
    'run.sh': { content: 'echo 1\n', mode: '100755' },
    link: { content: 'run.sh', mode: '120000' },
    vendor: { content: '1'.repeat(40), mode: '160000' },
    'old.bin': Uint8Array.of(0, 9),
    'folder/only.txt': 'x',
    plain: 'y',
  });
  const changes: Files = {
    'README.md': null,
    'run.sh': { content: 'echo 2\r\nlast', mode: '100755' },
    'bom é.cs': '\uFEFFclass A {}\r\n',
    'latin.txt': Uint8Array.of(0x63, 0xe9),
    'empty.txt': '',
    'old.bin': null,
    'moved.bin': Uint8Array.of(0, 9),
    'folder/only.txt': null,
    folder: 'now a file',
    plain: null,
    'plain/inner.txt': 'now a folder',
    '.github/workflows/ci.yml': 'on: push\n',
    ...manyFiles(320),
  };
  const made = await host.commit(commitOf(github, changes, { branch: 'easel/fix#1' }));
  github.repository.push(changes, { branch: 'expected' });
  expect(git('log', '-1', '--format=%H %T %P %B', 'easel/fix#1')).toBe(
    `${made.sha} ${git('rev-parse', 'expected^{tree}')} ${git('rev-parse', 'main')} Mend it\n\nIt was broken.\n`,
  );
  expect(github.requests.length).toBeLessThan(15);
  expect(github.requests.findIndex(isRefWrite)).toBe(github.requests.length - 1);

  const next = await host.commit(
    commitOf(github, { plain2: 'z' }, { parent: made.sha, branch: 'easel/fix#1', newBranch: false }),
  );
  expect(git('rev-parse', 'easel/fix#1', 'easel/fix#1^')).toBe(`${next.sha}\n${made.sha}`);
  git('fsck', '--strict');
});

test('a branch that exists, has moved or is gone is never overwritten', async () => {
  const { github, host, git } = await start(APP);
  const onMain = commitOf(github, { 'a.txt': 'mine' }, { branch: 'main', newBranch: false });
  await expect(host.commit({ ...onMain, newBranch: true })).rejects.toEqual(
    new BranchConflict('main', 'exists'),
  );
  await expect(host.commit({ ...onMain, branch: 'gone' })).rejects.toThrow(
    'The branch gone has been deleted',
  );

  // Somebody else pushes at the last moment, with the same message.
  let theirs = '';
  for (const wanted of [{ ...onMain, branch: 'fix', newBranch: true }, onMain]) {
    github.intercept((request, answer) => {
      if (isRefWrite(request)) theirs = github.repository.push({ 'a.txt': 'theirs' }, wanted);
      return answer();
    });
    const conflict = new BranchConflict(wanted.branch, wanted.newBranch ? 'exists' : 'moved');
    await expect(host.commit(wanted)).rejects.toEqual(conflict);
    github.intercept();
    await expect(host.commit(wanted)).rejects.toEqual(conflict);
    expect(git('rev-parse', wanted.branch)).toBe(theirs);
  }
});

test('a write whose answer is lost is found, and is not made twice', async () => {
  const { github, host, git } = await start(APP);
  const loseAfterWriting = async (answer: () => Promise<unknown>) => answer().then(() => 'lost' as const);
  github.intercept((request, answer) =>
    isRefWrite(request) || (request.method === 'POST' && request.path.endsWith('/pulls'))
      ? loseAfterWriting(answer)
      : answer(),
  );
  expect((await host.commit(commitOf(github, { 'a.txt': 'a' }))).sha).toBe(git('rev-parse', 'fix'));
  expect(
    await host.openPullRequest({ branch: 'fix', target: 'main', title: 'Mend it', body: 'Why' }),
  ).toEqual({
    branch: 'fix',
    number: 1,
    url: 'https://github.test/acme/app/pull/1',
  });
  expect(github.state.pulls).toMatchObject([{ head: 'fix', base: 'main', title: 'Mend it', body: 'Why' }]);

  let isOffline = false;
  github.intercept((request, answer) => {
    if (isOffline) return 'lost';
    isOffline = isRefWrite(request);
    return isOffline ? loseAfterWriting(answer) : answer();
  });
  const second = commitOf(github, { 'b.txt': 'b' }, { parent: git('rev-parse', 'fix'), newBranch: false });
  await expect(host.commit(second)).rejects.toThrow('GitHub did not say whether the commit arrived');
  github.intercept();
  expect((await host.commit(second)).sha).toBe(git('rev-parse', 'fix'));
  expect(git('rev-list', '--count', 'fix')).toBe('3');
  expect(github.requests.filter(isRefWrite)).toHaveLength(2);
});

test('each refusal to write names its cause, and moves nothing', async () => {
  const { github, as, host, git } = await start(APP, { isPublic: true });
  Object.assign(github.state.tokens, {
    reader: { reader: true },
    readOnly: {},
    fine: { contents: true },
    classic: { contents: true, pulls: true, classic: true },
  });
  github.state.protectedBranches.push('main', 'release');
  github.repository.push({ 'a.txt': 'a' }, { branch: 'easel/one' });
  git('branch', 'same', 'main');
  const before = git('show-ref');
  const plain = commitOf(github, { 'a.txt': 'a' });
  const workflow = commitOf(github, { '.github/workflows/ci.yml': 'on: push\n' });
  await expect(as(undefined).commit(plain)).rejects.toThrow('A commit needs a token');
  await expect(as('reader').commit(plain)).rejects.toThrow('may not push to acme/app');
  await expect(as('readOnly').commit(plain)).rejects.toThrow(
    /write access to the Contents of acme\/app, or the repo scope\.$/,
  );
  for (const token of ['fine', 'classic'])
    await expect(as(token).commit(workflow)).rejects.toThrow('the workflow scope');
  await expect(host.commit({ ...plain, branch: 'main', newBranch: false })).rejects.toThrow(
    'A rule of acme/app protects main',
  );
  await expect(host.commit({ ...plain, branch: 'release' })).rejects.toThrow('protects release');
  for (const branch of ['easel', 'a b'])
    await expect(host.commit({ ...plain, branch })).rejects.toThrow(`cannot make a branch named ${branch}`);

  const request = { branch: 'easel/one', target: 'main', title: 'Mend it', body: '' };
  await expect(as('fine').openPullRequest(request)).rejects.toThrow(
    'write access to the Pull requests of acme/app',
  );
  await expect(host.openPullRequest({ ...request, target: 'gone' })).rejects.toThrow(
    'acme/app has no branch gone.',
  );
  await expect(host.openPullRequest({ ...request, branch: 'same' })).rejects.toThrow(
    'No commits between main and same',
  );

  expect([(await as('reader').info()).canPush, (await host.info()).canPush]).toEqual([false, true]);
  github.state.archived = true;
  expect((await as(TOKEN).info()).canPush).toBe(false);
  await expect(as(TOKEN).commit(plain)).rejects.toThrow('acme/app is archived');
  expect([git('show-ref'), github.state.pulls]).toEqual([before, []]);
});

test('an empty repository opens, and takes a first commit even after an attempt that broke off', async () => {
  const { github, host, git } = await start({});
  expect(await host.resolve()).toEqual({ ref: { kind: 'branch', name: 'main' } });
  await expect(host.resolve('v1')).rejects.toThrow('acme/app is empty');
  const first = commitOf(
    github,
    { 'run.sh': { content: 'echo\n', mode: '100755' }, ...APP },
    { branch: 'main' },
  );

  github.intercept(({ path }, answer) => (path.endsWith('/git/trees') ? 'lost' : answer()));
  await expect(host.commit(first)).rejects.toThrow('could not be reached');
  github.intercept();
  const { sha } = await host.commit(first);
  expect((await host.commit(first)).sha).toBe(sha);
  expect(git('log', '--format=%s', 'main')).toBe('Mend it\nAdd README.md');
  expect(git('ls-tree', '-r', '--format=%(objectmode) %(path)', 'main')).toBe(
    '100644 README.md\n100755 run.sh\n100644 src/main.py',
  );
});

test('a first commit of one file is one commit, and none is made once somebody else has started', async () => {
  const { github, host, git } = await start({});
  const [mine, late] = [
    commitOf(github, { 'a.txt': 'a' }, { branch: 'main' }),
    commitOf(github, { 'a.txt': 'b' }),
  ];
  const { sha } = await host.commit(mine);
  for (const branch of ['main', 'fix'])
    await expect(host.commit({ ...late, branch })).rejects.toEqual(new BranchConflict('main', 'moved'));
  expect(git('log', '--all', '--format=%H %s')).toBe(`${sha} Mend it`);
});
