/** Children that work on a repository, on the GitHub test server and a real Gitea, with Git as the judge. */
import { expect, onTestFinished, test, vi } from 'vitest';
import { until } from '$lib/base/signal';
import { applyToParent, downloadPatch, loadReview } from '$lib/features/children/components/changes';
import { currentVersions, setBase } from '$lib/features/children/copies/changes';
import { childrenIn } from '$lib/features/children/log';
import { candidatesOf } from '$lib/features/commits/candidates';
import { openPullRequest } from '$lib/features/commits/pull-request';
import { pushCommit } from '$lib/features/commits/push';
import { headOf } from '$lib/domain/checkout';
import { download } from '$lib/ui/kit/download';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { hostFor, saveGiteaServer, saveGitHubAccess } from '$lib/workspace/checkout/host-access';
import { addCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { fetchCheckout } from '$lib/workspace/checkout/open/fetch-checkout';
import type { Session } from '$lib/workspace/session';
import { giveCheckout } from '../support/checkout';
import { approvalIn, openSession, startChat } from '../support/memory-app';
import { startGitea } from '../support/servers/gitea-server';
import { gitApply, startGitHub } from '../support/servers/github-server';
import type { Files } from '../support/servers/github-server/bare-repository';
import { call, childScript, lastText, launch } from '../support/servers/model-server';
import { runOn } from './run-on';

vi.mock('$lib/ui/kit/download');
vi.mock('$lib/ui/kit/toast');
vi.mock('$lib/ui/kit/actions', () => ({ idleUntil: (work: unknown) => work }));

const TOKEN = 'github-token';
const edit = call('edit_file', { path: 'a.txt', edits: [{ old_text: 'top', new_text: 'TOP' }] });
const onRepository = (more?: object) =>
  launch({ task: 'Work', workspace: 'repository', repository: 'acme/app', ...more });

async function setUp(files: Files, options: Parameters<typeof startGitHub>[1] = {}) {
  const [chat, github] = await Promise.all([startChat(), startGitHub(files, options)]);
  const { app, session, server } = chat;
  onTestFinished(github.close);
  await saveGitHubAccess(app.store, { address: github.url, token: options.token });
  return {
    ...chat,
    github,
    outputs: () => session.conversation.tree.ofKind('tool-result').map(({ output }) => output),
    told: () => lastText(server.requests.at(-1)!),
    child: async () => {
      const path = await until(
        session.conversation.path,
        (events) => childrenIn(events, session.id).length > 0,
      );
      return openSession(app, childrenIn(path, session.id)[0]!.child);
    },
    async approve() {
      const approval = await approvalIn(app, session);
      app.runs.answer(session.id, approval.id, { approved: true });
      return approval;
    },
    async patchOf({ id }: Session) {
      await downloadPatch(app, await loadReview(app, id, session));
      return vi.mocked(download).mock.lastCall![1].text();
    },
  };
}

/** What the user does in the Commit dialog, and then in that of a pull request. */
async function commit({ workspace }: Session, paths?: string[]) {
  const tree = workingTreeOf(workspace)!;
  const host = await hostFor(tree.volume.store, tree.checkout.remote!);
  const files = (await candidatesOf(tree)).filter(({ path }) => paths?.includes(path) ?? true);
  await pushCommit(tree.volume, host, {
    parent: headOf(tree.checkout).commit?.sha,
    branch: 'easel/top',
    message: 'Shout',
    files,
  });
  return () =>
    openPullRequest(tree.volume, host, { branch: 'easel/top', target: 'main', title: 'Shout', body: '' });
}

test('once the use of the token is approved, a child gets the branch, and its changes make a patch', async () => {
  const texts = { 'a.txt': 'top\r\né\r\n', 'old.txt': 'old\n' };
  const { app, server, session, say, github, child, outputs, told, patchOf } = await setUp(
    { ...texts, 'logo.png': 'x', link: { content: 'a.txt', mode: '120000' } },
    { branch: 'fix/it', token: TOKEN },
  );
  childScript(server, 'Work', edit, call('delete_file', { path: 'old.txt' }), 'Done');
  server.reply(onRepository({ repository: 'https://github.com/acme/app.git' }), 'Waiting', 'Good');
  const saying = say('Go');
  const approval = await approvalIn(app, session);
  expect(approval.reasons).toEqual([expect.stringContaining('with your GitHub token')]);
  expect(github.requests).toEqual([]);
  app.runs.answer(session.id, approval.id, { approved: true });
  await saying;
  expect(outputs()[0]).toContain('It has 2 files of acme/app at fix/it, and 2 were left out');
  expect(told()).toContain('It changed a.txt, old.txt. Nothing is pushed.');
  expect(gitApply(texts, await patchOf(await child()))).toEqual({ 'a.txt': 'TOP\r\né\r\n' });
  expect(JSON.stringify(server.traffic)).not.toContain(TOKEN);
});

test('a child’s proposal waits for the user, and the parent hears of the branch and then of the pull request', async () => {
  const { app, server, say, github, child, approve, told } = await setUp(
    { 'a.txt': 'top\n', '.gitignore': '*.log\n' },
    { token: TOKEN },
  );
  const notes = call('write_file', { path: 'notes.txt', content: 'n' });
  const log = call('write_file', { path: 'run.log', content: 'n' });
  childScript(server, 'Work', edit, notes, log, call('propose_commit', { message: 'Shout' }), 'Committed');
  server.reply(onRepository(), 'Waiting', 'Good', 'Fine', 'Still fine');
  const saying = say('Go');
  await approve();
  const working = await child();
  expect(await approvalIn(app, working)).toMatchObject({ tool: 'propose_commit', detail: 'Shout' });
  const openIt = await commit(working, ['a.txt']);
  await saying;
  expect(told()).toMatch(
    /It changed a.txt, notes.txt. .* the branch easel\/top of acme\/app.*\nNot committed: notes.txt/,
  );
  expect(github.repository.git('diff', '--name-status', 'main', 'easel/top')).toBe('M\ta.txt');

  await openIt();
  await say('And now?');
  await say('And then?');
  const sent = JSON.stringify(server.requests.at(-1));
  expect(sent.split('opened pull request #1: https://github.test/acme/app/pull/1')).toHaveLength(2);
});

test('a child’s file that belongs in Git LFS stays out of its branch, and the parent hears why', async () => {
  const files = { 'a.txt': 'top\n', '.gitattributes': '*.csv filter=lfs\n' };
  const { server, say, github, child, approve, told } = await setUp(files, { token: TOKEN });
  childScript(server, 'Work', edit, call('write_file', { path: 'rows.csv', content: '1\n' }), 'Done');
  server.reply(onRepository(), 'Waiting', 'Good');
  await Promise.all([say('Go'), approve()]);
  expect(told()).toContain('Held back: rows.csv.');
  await expect(commit(await child())).rejects.toThrow('Git LFS');
  await commit(await child(), ['a.txt']);
  expect(github.repository.git('diff', '--name-only', 'main', 'easel/top')).toBe('a.txt');
});

test('an isolated child gets its project’s repository, can end in a pull request, and is applied to project/', async () => {
  const texts = { 'a.txt': 'top\n', 'easel-parent/kept.txt': 'kept\n' };
  const { app, server, session, say, github, child, told, patchOf } = await setUp(texts, { token: TOKEN });
  const { workspace, conversation } = session;
  app.settings.projects.put({ id: 'p', name: 'App' });
  conversation.meta.update({ project: 'p' });
  await expect.poll(() => workspace.volumes).toHaveLength(2);
  const remote = { host: 'github', address: github.url, repository: 'acme/app' } as const;
  await addCheckout(workspace.volumes[0]!, await fetchCheckout(app.store, remote, undefined));
  await workspace.write('a.txt', 'the parent’s own\n', { author: 'user' });

  const write = (path: string) => call('write_file', { path, content: 'n\n' });
  const proposal = call('propose_commit', { message: 'Shout' });
  childScript(server, 'Work', edit, write('new.txt'), write('easel-parent-2/notes.txt'), proposal, 'Done');
  server.reply(launch({ task: 'Work' }), 'Waiting', 'Good', 'Fine');
  const saying = say('Go');
  const working = await child();
  await approvalIn(app, working);
  expect(JSON.stringify(server.requests)).toMatch(/leave project\/ out of every path.*call propose_commit/);
  expect((await runOn(working, 'git status -s')).stdout).toBe(' M a.txt\n?? easel-parent-2/\n?? new.txt\n');
  const ticked = (await candidatesOf(workingTreeOf(working.workspace)!)).filter(({ doubt }) => !doubt);
  const openIt = await commit(
    working,
    ticked.map(({ path }) => path),
  );
  await saying;
  expect(github.repository.git('diff', '--name-status', 'main', 'easel/top')).toBe('M\ta.txt\nA\tnew.txt');
  expect(told()).toMatch(/It changed notes.txt, project\/a.txt, project\/new.txt.*the branch easel\/top/);
  await openIt();
  await say('And now?');
  expect(JSON.stringify(server.requests.at(-1))).toContain('opened pull request #1');
  expect(gitApply(texts, await patchOf(working))).toEqual({ ...texts, 'a.txt': 'TOP\n', 'new.txt': 'n\n' });

  expect((await applyToParent(app, working.id)).conflicts).toEqual([]);
  const read = (path: string) => workspace.readText(workspace.find(path)!.id);
  expect(await Promise.all(['a.txt', 'notes.txt', 'project/a.txt', 'project/new.txt'].map(read))).toEqual([
    'the parent’s own\n',
    'n\n',
    'TOP\n',
    'n\n',
  ]);
  expect((await loadReview(app, working.id, session)).diffs).toEqual([]);
});

test('a child works on Gitea, by its address or as the parent’s own repository', async () => {
  const gitea = await startGitea();
  onTestFinished(gitea.close);
  const { remote, url, clone } = await gitea.createRepository({ 'a.txt': 'top\n' }, { private: true });
  const { app, server, session, say, child, approve, outputs, told } = await setUp({});
  await saveGiteaServer(app.store, { address: gitea.url, token: gitea.token });
  childScript(server, 'Work', edit, call('propose_commit', { message: 'Shout' }), 'Committed');
  server.reply(
    onRepository({ repository: remote.repository }),
    onRepository({ repository: url }),
    'Waiting',
    'Good',
  );
  const saying = say('Go');
  expect((await approve()).reasons).toEqual([expect.stringContaining('with your Gitea token')]);
  await approvalIn(app, await child());
  await commit(await child());
  await saying;
  expect(outputs()[0]).toContain('For a repository on Gitea, give its full address.');
  expect(told()).toContain(`the branch easel/top of ${remote.repository}`);
  expect(clone('easel/top').read('a.txt').toString()).toBe('TOP\n');

  await giveCheckout(session, { 'a.txt': 'top\n' }, { remote });
  server.reply(onRepository({ repository: remote.repository, branch: 'easel/top' }), 'Waiting', 'Good');
  await Promise.all([say('Again'), approve()]);
  expect(outputs().at(-1)).toContain(`1 files of ${remote.repository} at easel/top`);
});

test('a Gitea server without a token hears nothing from the agent until the user approves', async () => {
  const { app, server, session, say, github } = await setUp({});
  await saveGiteaServer(app.store, { address: `${github.url}/gitea` });
  server.reply(onRepository({ repository: `${github.url}/gitea/acme/app`, branch: 'a-secret' }), 'Denied');
  const saying = say('Go');
  const { id, reasons } = await approvalIn(app, session);
  app.runs.answer(session.id, id, { approved: false });
  await saying;
  expect(reasons).toEqual([expect.stringContaining(`acme/app from ${github.url}/gitea`)]);
  expect(github.requests).toEqual([]);
});

test('the parent’s own repository is not looked for on GitHub where its host is not saved', async () => {
  const { server, session, say, github, outputs } = await setUp({ 'a.txt': 'top\n' });
  const remote = { host: 'gitea', address: `${github.url}/gitea/api/v1`, repository: 'acme/app' } as const;
  await giveCheckout(session, { 'a.txt': 'top\n' }, { remote });
  session.conversation.meta.update({ approval: 'never' });
  server.reply(onRepository(), 'Oh');
  await say('Go');
  expect(outputs()).toEqual([expect.stringContaining('not saved on this device')]);
  expect(github.requests).toEqual([]);
});

test('a child holds 10,000 files, and one more is refused before any is read', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 10_000 }, (_, n) => [`d${n % 100}/f${n}.txt`, `${n}\n`]),
  );
  const { server, say, github, child, approve, outputs } = await setUp(files, { token: TOKEN });
  github.repository.push({ 'more.txt': '' }, { branch: 'more' });
  childScript(server, 'Work', 'Done');
  server.reply(onRepository({ branch: 'more' }), 'Oh', onRepository(), 'Waiting', 'Good');
  await Promise.all([say('Go'), approve()]);
  expect(outputs()).toEqual([expect.stringContaining('more than 10,000 files')]);
  expect(github.requests.map(({ path }) => path)).not.toContain('/graphql');
  await Promise.all([say('Again'), approve()]);
  expect((await child()).workspace.files.value).toHaveLength(10_000);
});

test('a wait for the rate limit is shown, and Stop ends it and leaves nothing', async () => {
  const { app, server, session, say, github } = await setUp({ 'a.txt': 'top\n' });
  github.limit({ seconds: 1800, after: 2 });
  server.reply(onRepository());
  const saying = say('Go');
  await until(app.runs.states, (states) =>
    /^Waiting until .* for GitHub’s rate limit$/.test(states.get(session.id)?.activity ?? ''),
  );
  app.runs.stop(session.id);
  await saying;
  await app.store.saved();
  expect(await app.store.db.docs.where('id').startsWith('conversation/').count()).toBe(1);
});

test.each([
  [{ repository: 'acme/..' }, 'is not a repository'],
  [{ repository: 'http://127.0.0.1:1/acme/app' }, 'is not a saved host'],
  [{ repository: 'acme/other' }, 'GitHub has no repository acme/other'],
  [{ branch: 'none' }, 'has no branch, tag or commit “none”'],
  [{ branch: '../x' }, 'not a name that Git allows'],
])('%j is refused, and nothing is made', async (input, message) => {
  const { app, server, say, outputs } = await setUp({ 'a.txt': 'top\n' });
  server.reply(onRepository(input), 'Oh');
  await say('Go');
  await app.store.saved();
  expect(outputs()).toEqual([expect.stringContaining(message)]);
  expect(await app.store.db.docs.where('id').startsWith('conversation/').count()).toBe(1);
});

test('a child that was stored without a checkout still shows its changes, and gives a patch', async () => {
  const { app, session, patchOf } = await setUp({});
  const before = { 'a.txt': 'top\n', 'with "quote".txt': 'last', 'old.txt': 'old\n' };
  const child = await openSession(app);
  const { workspace, conversation } = child;
  conversation.meta.update({
    parent: session.id,
    files: { workspace: 'repository', source: 'acme/app at main' },
  });
  for (const [path, text] of Object.entries(before)) await workspace.write(path, text, { author: 'import' });
  await setBase(child, currentVersions(workspace));

  const after = { 'a.txt': 'TOP\n', 'with "quote".txt': 'last\n', 'new/é.txt': '' };
  workspace.delete(workspace.find('old.txt')!.id);
  for (const [path, text] of Object.entries(after)) await workspace.write(path, text, { author: 'agent' });
  expect(await loadReview(app, child.id, session)).toMatchObject({ canCommit: false, diffs: { length: 4 } });
  expect(gitApply(before, await patchOf(child))).toEqual(after);
});
