/** Commits go to a real Gitea, and real Git says what arrived. */
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { App } from '$lib/app';
import { headOf } from '$lib/domain/checkout';
import { faultInName, suggestBranch } from '$lib/features/commits/branches';
import { candidatesOf } from '$lib/features/commits/candidates';
import { openPullRequest } from '$lib/features/commits/pull-request';
import { BaseMoved, pushCommit, recoverPush } from '$lib/features/commits/push';
import { connectToWrite } from '$lib/features/commits/write-access';
import type { GitHost } from '$lib/git-hosts/host';
import { changesOf } from '$lib/workspace/checkout/changes';
import { workingTreeOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import { hostFor, removeGiteaServer, saveGiteaServer } from '$lib/workspace/checkout/host-access';
import { ignoreRulesOf } from '$lib/workspace/checkout/ignored';
import { addCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { fetchCheckout } from '$lib/workspace/checkout/open/fetch-checkout';
import type { Session } from '$lib/workspace/session';
import { approvalIn, openApp, openSession, startChat } from '../support/memory-app';
import { openForReview } from '../support/reviewing';
import { startGitea, type Files, type Gitea } from '../support/servers/gitea-server';

let gitea: Gitea;
beforeAll(async () => void (gitea = await startGitea()));
afterAll(() => gitea.close());

const FILES = { 'a.txt': 'one\n', 'b.txt': 'two\n' };

async function tabOf(app: App, session: Session) {
  const { workspace } = session;
  const tree = () => workingTreeOf(workspace)!;
  const host = await hostFor(app.store, tree().checkout.remote!);
  const write = (path: string, text: string) => workspace.write(path, text, { author: 'agent' });
  /** What the dialog would send now. */
  async function review(branch = 'work', only?: string[]) {
    await workspace.checkpoint();
    const files = (await candidatesOf(tree())).filter(({ path }) => only?.includes(path) ?? true);
    const request = { parent: headOf(tree().checkout).commit?.sha, branch, message: 'Change it', files };
    return (through: GitHost = host) => pushCommit(workspace.volume, through, request);
  }
  const commit = async (branch?: string, only?: string[]) => (await review(branch, only))();
  const changed = () => changesOf(tree()).map(({ path }) => path);
  return { workspace, tree, host, write, review, commit, changed };
}

async function open(files?: Files) {
  const [chat, repository] = await Promise.all([startChat(), gitea.createRepository(files)]);
  const { app, session } = chat;
  await saveGiteaServer(app.store, { address: gitea.url, token: gitea.token });
  await addCheckout(session.workspace.volume, await fetchCheckout(app.store, repository.remote, undefined));
  const count = (branch = 'work') => Number(repository.clone(branch).git('rev-list', '--count', 'HEAD'));
  async function otherTab() {
    await app.store.saved();
    const other = await openApp(app.store.db.name);
    return tabOf(other, await openSession(other, session.id));
  }
  return { ...chat, ...(await tabOf(app, session)), repository, count, otherTab };
}

/** A host that is cut off once a commit has been sent, after `partly` has happened. */
function cutOff(host: GitHost, partly: GitHost['commit']): GitHost {
  let isCut = false;
  const commit: GitHost['commit'] = async (wanted) => {
    await partly(wanted);
    isCut = true;
    throw new Error('No answer');
  };
  return new Proxy(host, {
    get: (_, name: keyof GitHost) =>
      isCut
        ? () => Promise.reject(new Error('No answer'))
        : name === 'commit'
          ? commit
          : host[name].bind(host),
  });
}

test('the ticked files go to a new branch as they were shown, and later commits follow them', async () => {
  const { workspace, repository, write, review, commit, changed, count, host } = await open({
    ...FILES,
    'gone.txt': 'old\n',
    'run.sh': { executable: 'echo 1\n' },
    'logo.png': new Uint8Array([137, 0, 1]),
    link: { link: 'a.txt' },
  });
  for (const path of ['a.txt', 'b.txt', 'run.sh', 'new/é c.txt']) await write(path, 'shown\n');
  workspace.delete(workspace.find('gone.txt')!.id);
  const push = await review('work', ['a.txt', 'run.sh', 'new/é c.txt', 'gone.txt']);
  await write('a.txt', 'later\n');
  repository.push({ 'theirs.txt': 'x\n' });
  const move = await push();

  const { git, read } = repository.clone('work');
  expect(git('rev-parse', 'HEAD')).toBe(move.commit!.sha);
  expect(git('-c', 'core.quotepath=off', 'diff', '--name-status', 'HEAD~')).toBe(
    'M\ta.txt\nD\tgone.txt\nA\tnew/é c.txt\nM\trun.sh',
  );
  expect(git('rev-parse', 'HEAD~')).toBe(git('rev-parse', 'origin/main~'));
  expect(git('ls-tree', 'HEAD', 'run.sh')).toMatch(/^100755/);
  expect(String(read('a.txt'))).toBe('shown\n');
  expect(changed()).toEqual(['a.txt', 'b.txt']);

  await commit();
  expect([count(), count('main'), changed()]).toEqual([3, 2, []]);
  const request = { branch: 'work', target: 'main', title: 'Change it', body: '' };
  const opened = await openPullRequest(workspace.volume, host, request);
  expect(await openPullRequest(workspace.volume, host, request)).toEqual(opened);
  expect(workingTreeOf(workspace)!.checkout.pullRequest).toEqual({
    branch: 'work',
    number: 1,
    url: `${repository.url}/pulls/1`,
  });
  await expect(openPullRequest(workspace.volume, host, { ...request, target: 'nope' })).rejects.toThrow(
    'no branch named “nope”',
  );
});

test('nothing goes to the opened branch, to someone else’s, or over new commits', async () => {
  const { repository, write, commit, count, host, tree } = await open(FILES);
  repository.clone().git('push', 'origin', 'HEAD:refs/heads/easel/fix-it');
  await write('a.txt', 'mine\n');
  await expect(commit('main')).rejects.toThrow('never pushes to main');
  await expect(commit('easel/fix-it')).rejects.toThrow('already a branch');
  await expect(commit('easel/fix-it')).rejects.toThrow('already a branch');
  expect(await suggestBranch(host, tree().checkout, 'Fix it!')).toBe('easel/fix-it-2');

  await commit();
  repository.push({ 'b.txt': 'theirs\n' }, { branch: 'work' });
  await write('a.txt', 'more\n');
  await expect(commit()).rejects.toThrow('work has new commits');
  expect([count(), count('main'), count('easel/fix-it')]).toEqual([3, 1, 1]);
  await commit('other');
  expect(count('other')).toBe(3);

  expect(await suggestBranch(host, tree().checkout, 'More')).toBe('other');
  await gitea.api('DELETE', `/repos/${repository.remote.repository}/branches/other`);
  await write('a.txt', 'last\n');
  await expect(commit('other')).rejects.toThrow('other has been deleted');
  expect(await suggestBranch(host, tree().checkout, 'More')).toBe('easel/more');
});

test('an empty repository takes only its first commit on the default branch', async () => {
  const { write, commit, count } = await open();
  await write('a.txt', 'one\n');
  await commit('main');
  await write('a.txt', 'two\n');
  await expect(commit('main')).rejects.toThrow('never pushes to main');
  await commit();
  expect([count('main'), count()]).toEqual([1, 2]);
});

test('a double click and a second tab make one commit', async () => {
  const { write, review, count, otherTab } = await open(FILES);
  await write('a.txt', 'mine\n');
  const [here, there] = [await review(), await (await otherTab()).review('elsewhere')];
  const results = await Promise.allSettled([here(), here(), there()]);
  expect(results.slice(1)).toEqual(Array(2).fill({ status: 'rejected', reason: new BaseMoved() }));
  expect(count()).toBe(2);
});

describe('a push that is cut off', () => {
  test('is found by the retry, which sends nothing', async () => {
    const { workspace, write, review, count, host, changed } = await open(FILES);
    await write('a.txt', 'mine\n');
    workspace.delete(workspace.find('b.txt')!.id);
    const push = await review();
    await expect(push(cutOff(host, (wanted) => host.commit(wanted)))).rejects.toThrow('No answer');
    await push();
    expect([count(), changed()]).toEqual([2, []]);
  });

  test('is found after a reload, though the file has changed again', async () => {
    const { write, review, host, otherTab, count } = await open(FILES);
    await write('a.txt', 'mine\n');
    await expect((await review())(cutOff(host, (wanted) => host.commit(wanted)))).rejects.toThrow();
    await write('a.txt', 'later\n');
    const tab = await otherTab();
    const { move } = await recoverPush(tab.workspace.volume, tab.host);
    expect(await tab.workspace.volume.store.blobs.text(move!.changes[0].after!.hash!)).toBe('mine\n');
    await tab.commit();
    expect([count(), tab.changed()]).toEqual([3, []]);
  });

  test('goes on if it made only the branch', async () => {
    const { workspace, repository, write, review, host, count } = await open(FILES);
    await write('a.txt', 'mine\n');
    const push = await review();
    const makeBranch = () => repository.clone().git('push', 'origin', 'HEAD:refs/heads/work') as never;
    await expect(push(cutOff(host, makeBranch))).rejects.toThrow();
    await expect.poll(() => host.resolve('work')).toBeDefined();
    expect(await recoverPush(workspace.volume, host)).toEqual({ branch: 'work' });
    await push();
    expect(count()).toBe(2);
  });
});

test('a device learns that it may not write before anything is sent', async () => {
  const { app, repository } = await open(FILES);
  await saveGiteaServer(app.store, { address: gitea.url, token: gitea.readToken });
  await expect(connectToWrite(app.store, repository.remote, {})).rejects.toThrow('no right to write');
  await removeGiteaServer(app.store, gitea.address);
  await saveGiteaServer(app.store, { address: gitea.url });
  await expect(connectToWrite(app.store, repository.remote, {})).rejects.toThrow('no token');
});

test('the agent’s proposal ends with the commit that the user makes in another tab', async () => {
  const { app, session, server, say, write, otherTab } = await open(FILES);
  for (const path of ['a.txt', 'b.txt']) await write(path, 'mine\n');
  server.reply({ toolCalls: [{ name: 'propose_commit', arguments: { message: 'Mend it' } }] }, 'Done.');
  const running = say('Commit it');
  await approvalIn(app, session);
  const { commit } = await (await otherTab()).commit('work', ['a.txt']);
  await running;
  expect(session.conversation.tree.ofKind('tool-result')[0].output).toBe(
    `The user pushed commit ${commit!.sha} to the branch work: "Change it". Its files: a.txt (changed).\nNot committed: b.txt.`,
  );
});

test('only the lines that were meant differ, whatever the line ends and whoever edits', async () => {
  const STYLES = {
    crlf: 'one\r\n\r\ntwo\r\nthree\r\n\r\nfour\r\n',
    mixed: 'one\n\r\ntwo\r\nthree\n\nfour\r\n',
    marked: '\ufeffone\n\ntwo\nthree\n\nfour\n',
    all: '\ufeffone\r\n\ntwo\r\nthree\r\n\r\nfour',
  };
  const content = 'one\n\n2\nadded\nthree\n\nfour\n';
  const edits = [{ old_text: 'two', new_text: '2\nadded' }];
  const spanning = [{ old_text: 'one\n\ntwo\nthree', new_text: 'one\n\n2\nadded\nthree' }];
  const opening = (filename: string) => ['open_canvas', { filename }] as const;
  const WAYS: Record<string, (path: string) => (readonly [string, object])[]> = {
    write: (path) => [['write_file', { path, content }]],
    edit: (path) => [['edit_file', { path, edits }]],
    span: (path) => [['edit_file', { path, edits: spanning }]],
    canvas: (filename) => [['open_canvas', { filename, content }]],
    canvasEdit: (path) => [opening(path), ['edit_canvas', { edits }]],
    canvasRewrite: (path) => [opening(path), ['edit_canvas', { new_content: content }]],
    typed: () => [],
    opened: (path) => [opening(path)],
  };
  const cases = Object.entries(STYLES).flatMap(([style, text]) =>
    Object.keys(WAYS).flatMap((way) =>
      ['py', 'md'].map((kind) => ({ path: `${style}/${way}.${kind}`, way, text })),
    ),
  );
  const { workspace, server, say, commit, repository, session } = await open(
    Object.fromEntries(cases.map(({ path, text }) => [path, text])),
  );
  for (const { path, way } of cases) {
    const calls = [['read_file', { path }] as const, ...WAYS[way](path)];
    server.reply(...calls.map(([name, input]) => ({ toolCalls: [{ name, arguments: input }] })), 'Done.');
    await say('Edit');
    const editor = await openForReview(workspace, path);
    if (way === 'typed') editor.type(editor.canvas.text.toJSON().indexOf('two'), '2', 3);
    await editor.close();
  }
  expect(session.conversation.tree.ofKind('tool-result').filter(({ failed }) => failed)).toEqual([]);
  await commit();

  const { read } = repository.clone('work');
  for (const { path, way, text } of cases) {
    const end = /two(\r?\n)/.exec(text)![1];
    const line = { typed: '2', opened: 'two' }[way] ?? `2${end}added`;
    expect.soft(JSON.stringify(String(read(path))), path).toBe(JSON.stringify(text.replace('two', line)));
  }
});

test('the files that count as ignored are those that Git ignores', async () => {
  const { tree, repository } = await open({
    '.gitignore': '*.log\n!keep.log\nbuild/\n/top\ndocs/*.tmp\r\n\\#x\nout\n# note\nCase\n',
    'a/.gitignore': '\ufeff!build/\n/only\ndeep/*.txt\n*.py \n!*.log\ncache/\n',
    'out/.gitignore': '!x.txt\n',
    '[b]/.gitignore': 'x.txt\n**/docs\n',
    'tracked.log': '',
  });
  const folders = [
    '',
    'a/',
    'a/deep/',
    'a/z/deep/',
    'build/',
    'a/build/',
    'a/z/cache/',
    'docs/',
    'a/docs/',
    'out/',
    '[b]/',
    'b/',
    '[b]/c/docs/',
  ];
  const names = [
    'x.log',
    'keep.log',
    'tracked.log',
    'top',
    'only',
    'x.tmp',
    'x.txt',
    'x.py',
    '#x',
    'case',
    'Case',
    '...',
  ];
  const paths = folders.flatMap((folder) => names.map((name) => folder + name));
  const isIgnored = await ignoreRulesOf(tree());
  expect(paths.filter(isIgnored)).toEqual(
    repository
      .clone()
      .git('check-ignore', ...paths)
      .split('\n'),
  );
});

test('a branch’s name is judged as Git judges it', () => {
  const piece = fc.constantFrom(...'aaabé//..-@{~ *\\\t', '.lock', 'HEAD');
  const property = fc.property(fc.array(piece, { maxLength: 5 }), (pieces) => {
    const name = pieces.join('');
    fc.pre(name !== '@');
    const { status } = spawnSync('git', ['check-ref-format', '--branch', name], { cwd: '/' });
    expect(faultInName(name) === undefined, name).toBe(status === 0);
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});

describe('Git LFS', () => {
  const RULE = '*.psd filter=lfs diff=lfs merge=lfs -text\n';
  const pointer = (digit: string) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 12\n`;
  const heldIn = async (tree: WorkingTree) =>
    (await candidatesOf(tree)).flatMap(({ path, obstacle }) => (obstacle?.includes('LFS') ? path : []));

  test('the files that are held back are those that Git gives to it', async () => {
    const patterns = [
      ...[
        '*.psd',
        '/top.bin',
        'art/*.raw',
        'big/**',
        '**/deep/*.a',
        'x/**/y.b',
        'folder',
        'closed/',
        '!no.c',
      ],
      ...[
        'my[[:space:]]file.d',
        '"quoted \\303\\251.e"',
        '*.[fF][!0-9]',
        'q?.g',
        '\\#hash',
        '#comment',
        '[]a].h',
      ],
    ];
    const { repository, write, tree } = await open({
      '.gitattributes': [
        '[attr]large filter=lfs -text',
        ...patterns.map((pattern) => `${pattern}\tfilter=lfs -text`),
        ...['off.psd -filter', 'none.psd !filter', 'other.psd filter=other', 'text.psd text'],
        ...['*.mp4 large', 'small.mp4 -large', '*.both filter=lfs -filter'],
      ].join('\r\n'),
      'sub/.gitattributes':
        '*.psd -filter\n/here.i filter=lfs\n*.j large\n[attr]local filter=lfs\n*.k local\n',
      'plain.psd': 'old\n',
    });
    const names = [
      ...[
        'a.psd',
        'A.PSD',
        '.psd',
        'plain.psd',
        'off.psd',
        'none.psd',
        'other.psd',
        'text.psd',
        'd.psd/in.txt',
      ],
      ...['top.bin', 'art/a.raw', 'art/in/a.raw', 'big/in/a', 'deep/a.a', 'x/y.b', 'x/1/2/y.b', 'folder/a'],
      ...['closed/a', 'no.c', 'my file.d', 'quoted é.e', 'a.Fx', 'a.f1', 'q1.g', 'q.g', '#hash', '#comment'],
      ...['].h', 'a.h', 'b.h', 'a.mp4', 'small.mp4', 'a.both', 'here.i', 'in/here.i', 'a.j', 'a.k', 'a.new'],
    ];
    const paths = ['', 'sub/', 'new/'].flatMap((folder) => names.map((name) => folder + name));
    const added = { 'new/.gitattributes': '*.new filter=lfs\n' };
    for (const path of paths) await write(path, 'x\n');
    await write('new/.gitattributes', added['new/.gitattributes']);
    const judge = repository.clone();
    judge.commit(added);
    const verdicts = judge.git('check-attr', '-z', 'filter', '--', ...paths);
    const expected = [...verdicts.matchAll(/([^\0]+)\0filter\0lfs\0/g)].map(([, path]) => path);
    expect(expected.length).toBeGreaterThan(30);
    expect((await heldIn(tree())).sort()).toEqual(expected.sort());
  });

  test('only a pointer that the repository has, or an empty file, is committed in its place', async () => {
    const { repository, write, commit, tree } = await open({ '.gitattributes': RULE, 'a.psd': pointer('a') });
    const writes = { 'b.psd': pointer('a'), 'empty.psd': '', 'made-up.psd': pointer('b'), 'new.psd': 'art' };
    for (const [path, text] of Object.entries(writes)) await write(path, text);
    expect(await heldIn(tree())).toEqual(['made-up.psd', 'new.psd']);
    await expect(commit()).rejects.toThrow(/made-up.psd cannot be committed.*commit it with Git/);
    await commit('work', ['b.psd', 'empty.psd']);
    expect(repository.clone('work').git('diff', '--name-only', 'HEAD~')).toBe('b.psd\nempty.psd');
  });

  test('a file whose rule is removed goes only together with that change', async () => {
    const { repository, write, commit } = await open({ '.gitattributes': RULE });
    await write('.gitattributes', '\n');
    await write('a.psd', 'art');
    await expect(commit('work', ['a.psd'])).rejects.toThrow('without the change to .gitattributes');
    await commit();
    expect(String(repository.clone('work').read('a.psd'))).toBe('art');
  });

  test('the agent that proposes a commit is told what is held back', async () => {
    const { app, session, server, say, write, commit } = await open({ '.gitattributes': RULE });
    const proposal = { toolCalls: [{ name: 'propose_commit', arguments: { message: 'Draw' } }] };
    const told = () => session.conversation.tree.ofKind('tool-result').at(-1)?.output;
    server.reply(proposal, 'Oh', proposal, 'Done');
    await write('a.psd', 'art');
    await say('Commit');
    expect(told()).toContain('Nothing can be committed. Held back: a.psd.');

    await write('a.txt', 'text');
    const saying = say('Again');
    expect((await approvalIn(app, session)).reasons[1]).toContain('Held back: a.psd.');
    await commit('work', ['a.txt']);
    await saying;
    expect(told()).toMatch(/pushed commit.*Held back: a.psd/s);
  });
});
