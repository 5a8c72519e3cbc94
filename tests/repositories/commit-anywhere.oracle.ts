/** Commits among Easel's other features: long work, pruning, branches and paired devices. The host is in memory. */
import { describe, expect, test } from 'vitest';
import { branch } from '$lib/agent/branch';
import type { App } from '$lib/app';
import { until } from '$lib/base/signal';
import { headOf } from '$lib/domain/checkout';
import { launchAutomation } from '$lib/features/automations/launch';
import { candidatesOf } from '$lib/features/commits/candidates';
import { draftMessage } from '$lib/features/commits/draft-message';
import { openPullRequest } from '$lib/features/commits/pull-request';
import { pushCommit } from '$lib/features/commits/push';
import { connectToWrite } from '$lib/features/commits/write-access';
import { parseGoal } from '$lib/features/goals/command';
import { goalAt } from '$lib/features/goals/log';
import { BranchConflict, type GitHost } from '$lib/git-hosts/host';
import { changesOf, kindOfChange } from '$lib/workspace/checkout/changes';
import { baseOf, workingTreeOf } from '$lib/workspace/checkout/checkout';
import { downloadFile } from '$lib/workspace/checkout/download/download';
import { answerGit } from '$lib/workspace/checkout/git/git';
import { saveGiteaServer } from '$lib/workspace/checkout/host-access';
import { addCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { fetchCheckout } from '$lib/workspace/checkout/open/fetch-checkout';
import { eraseFiles, prune } from '$lib/workspace/files/prune';
import type { Session } from '$lib/workspace/session';
import { approvalIn, openApp, openSession, startChat } from '../support/memory-app';
import { MemoryBucket } from '../support/memory-bucket';
import { Device, noise, settle } from '../support/replicas';
import { startGitea } from '../support/servers/gitea-server';
import { call, verdict } from '../support/servers/model-server';
import { onMovingBranch } from '../support/servers/moving-branch';

const FILES = { 'a.txt': 'first a\n', 'b.txt': 'first b\n', 'c.txt': 'first c\n' };
const PROPOSE = call('propose_commit', { message: 'Mend it' });

const treeOf = ({ workspace }: Session) => workingTreeOf(workspace)!;
const statusOf = (session: Session) =>
  changesOf(treeOf(session)).map((each) => `${kindOfChange(each)} ${each.path}`);
const resultsOf = ({ conversation }: Session) =>
  conversation.tree.ofKind('tool-result').map(({ title }) => title);

async function commit(session: Session, host: GitHost, name = 'work') {
  const tree = treeOf(session);
  const parent = headOf(tree.checkout).commit?.sha;
  const files = await candidatesOf(tree);
  return pushCommit(tree.volume, host, { parent, branch: name, message: 'Mend it', files });
}

async function git({ workspace }: Session, ...args: string[]) {
  const request = { args, cwd: '/workspace', changed: new Map() };
  const { stdout, stderr } = await answerGit(workspace, workspace.files.value, request);
  return Buffer.from(stdout).toString() || stderr;
}

async function start(files = FILES) {
  const chat = await startChat();
  chat.session.conversation.meta.update({ title: 'Named', approval: 'never' });
  return { ...chat, ...(await onMovingBranch(chat.session, files)) };
}

describe('propose_commit waits for the user’s commit', () => {
  test('in a team', async () => {
    const { app, session, server, say, host, edit } = await start();
    session.conversation.meta.update({ members: ['coder'] });
    await edit({ 'a.txt': 'mended\n' });
    server.reply('@coder, commit it', PROPOSE, 'Pushed.');
    const running = say('Go');
    await approvalIn(app, session);
    await commit(session, host);
    await running;
    expect(resultsOf(session)).toEqual(['Committed to work']);
  });

  test('in a goal, which goes on after a denial', async () => {
    const { app, session, server, host, edit } = await start();
    await edit({ 'a.txt': 'mended\n' });
    server.reply(PROPOSE, 'Denied.', verdict(0.5, 'A commit'), PROPOSE, 'Pushed.', verdict(1));
    const goal = await parseGoal('Commit it', session.workspace);
    const running = app.runs.request(session, { kind: 'goal', goal });
    const { id } = await approvalIn(app, session);
    app.runs.answer(session.id, id, { approved: false });
    await until(app.runs.states, (states) => (states.get(session.id)?.approval?.id ?? id) !== id);
    await commit(session, host);
    await running;
    expect(resultsOf(session)).toEqual(['Proposed a commit · denied', 'Committed to work']);
    expect(goalAt(session.conversation.path.value)).toMatchObject({ end: 'complete' });
  });

  test('in an automation on a project’s repository', async () => {
    const { app, session, server } = await startChat();
    app.settings.projects.put({ id: 'p', name: 'Demo', createdAt: 0 });
    const { value: volume } = await app.sessions.openVolume('p');
    const { host } = await onMovingBranch(session, FILES, volume);
    const path = 'project/new.txt';
    server.reply(call('write_file', { path, content: 'new\n' }), PROPOSE, 'Pushed.');
    const running = launchAutomation(app, {
      id: 'nightly',
      kind: 'prompt',
      text: 'Mend it',
      schedule: '0 9 * * *',
      missed: 'skip',
      project: 'p',
      device: app.store.deviceId,
      since: 0,
    });
    const waiting = () => [...app.runs.states.value].find(([, { approval }]) => approval);
    await until(app.runs.states, () => !!waiting());
    const run = await openSession(app, waiting()![0]);
    expect((await commit(run, host)).changes).toMatchObject([{ path: 'new.txt' }]);
    await running;
    expect(run.conversation.tree.ofKind('tool-result').at(-1)?.output).toContain(`${path} (added)`);
  });
});

test('files that were pruned or erased can still be committed, with a drafted message', async () => {
  const { app, session, server, host, edit, tree } = await start();
  const { workspace } = session;
  const [a, c] = [workspace.find('a.txt')!.id, workspace.find('c.txt')!.id];
  await edit({ 'a.txt': 'clean\n', 'b.txt': 'second b\n', 'c.txt': null });
  await prune(workspace, a);
  await eraseFiles(workspace.volume, [c]);

  const files = await candidatesOf(tree());
  expect(files.map(({ before }) => before?.pruned)).toEqual([true, false, true]);
  server.reply('Clean up');
  expect(await draftMessage({ services: app, session }, files, AbortSignal.any([]))).toBe('Clean up');
  const move = await commit(session, host);
  const pushed = await host.tree(move.commit!.sha, Infinity);
  expect(pushed.map(({ path, size }) => `${path} ${size}`)).toEqual(['a.txt 6', 'b.txt 9']);
  expect(statusOf(session)).toEqual([]);
});

test('a branch of the conversation keeps the base of a file that was pruned before it changed', async () => {
  const { app, session, server, say, edit } = await start();
  await prune(session.workspace, session.workspace.find('a.txt')!.id);
  await edit({ 'a.txt': null });
  server.reply('Hello.');
  await say('Hi');
  const copy = await openSession(app, await branch(app, session, session.conversation.path.value.at(-1)!.id));
  await app.store.saved();
  await app.store.delete([`workspace/${session.id}`, `conversation/${session.id}`]);
  expect(await app.store.blobs.text(baseOf(treeOf(copy)).get('a.txt')!.hash!)).toBe('first a\n');
});

test('a picture that was downloaded and committed later is no deletion in an earlier branch', async () => {
  const gitea = await startGitea();
  try {
    const { app, session, server, say } = await startChat();
    const { remote } = await gitea.createRepository({ ...FILES, 'logo.png': Uint8Array.of(65, 0) });
    await saveGiteaServer(app.store, { address: gitea.url, token: gitea.token });
    await addCheckout(session.workspace.volume, await fetchCheckout(app.store, remote, undefined));
    server.reply('Hello.');
    await say('Hi');
    await downloadFile(treeOf(session), 'logo.png');
    await session.workspace.write('logo.png', Uint8Array.of(66, 0), { author: 'user' });
    await commit(session, (await connectToWrite(app.store, remote, {})).host);

    const earlier = await branch(app, session, session.conversation.path.value.at(-1)!.id);
    expect(statusOf(await openSession(app, earlier))).toEqual([]);
    expect(await git(session, 'show', 'HEAD~:logo.png')).toBe('A\0');
    expect(await git(session, 'restore', '-s', 'HEAD~', 'logo.png')).toBe('');
  } finally {
    await gitea.close();
  }
});

describe('on paired devices', () => {
  async function pair(app: App, session: Session) {
    const bucket = new MemoryBucket();
    const desk = await Device.open(bucket.fetch, {}, app);
    const phone = await Device.open(bucket.fetch, {}, await openApp());
    session.conversation.begin();
    const sync = () => settle(desk, phone);
    await sync();
    return { phone, sync, there: await openSession(phone.app, session.id) };
  }

  test('a commit on one moves the base of both, and ends the proposal that waits on the other', async () => {
    const large = Buffer.from(noise(300_000)).toString('base64');
    const { app, session, server, say, host, edit } = await start({ ...FILES, 'b.txt': `${large}\n` });
    const { sync, there } = await pair(app, session);
    await edit({ 'a.txt': 'first a\nmore\n', 'b.txt': `${large}\nmore\n`, 'c.txt': null });
    server.reply(PROPOSE, 'Pushed.');
    const running = say('Commit it');
    await approvalIn(app, session);
    await sync();
    expect(statusOf(there)).toEqual(['changed a.txt', 'changed b.txt', 'deleted c.txt']);

    await commit(there, host);
    await sync();
    await running;
    expect(resultsOf(session)).toEqual(['Committed to work']);
    expect([statusOf(session), statusOf(there)]).toEqual([[], []]);
    expect(await git(session, 'show', '--format=', '--numstat')).toBe(
      '1\t0\ta.txt\n1\t0\tb.txt\n0\t1\tc.txt\n',
    );
  });

  test('one without the token is told so, and still has the changes', async () => {
    const { app, session, edit, tree } = await start();
    await saveGiteaServer(app.store, { address: 'http://127.0.0.1:1', token: 'token-of-the-desk' });
    await edit({ 'a.txt': 'mended\n' });
    const { phone, there } = await pair(app, session);
    const connect = () => connectToWrite(phone.app.store, tree().checkout.remote!, {});
    await expect(connect()).rejects.toThrow('not saved on this device');
    await saveGiteaServer(phone.app.store, { address: 'http://127.0.0.1:1' });
    await expect(connect()).rejects.toThrow('no token');
    expect(await git(there, 'diff')).toContain('-first a\n+mended\n');
  });

  test('one that has not heard of a commit pushes nothing over it', async () => {
    const { app, session, host, edit } = await start();
    const { sync, there } = await pair(app, session);
    await edit({ 'a.txt': 'mended\n' });
    await commit(session, host);
    await there.workspace.write('b.txt', 'second b\n', { author: 'user' });
    await expect(commit(there, host)).rejects.toThrow(BranchConflict);
    await sync();
    expect((await commit(there, host)).changes).toMatchObject([{ path: 'b.txt' }]);
  });

  test('a pull request that is being opened keeps a commit that arrives meanwhile', async () => {
    const { app, session, host, edit, tree } = await start();
    await edit({ 'a.txt': 'mended\n' });
    await commit(session, host);
    const { sync, there } = await pair(app, session);
    await there.workspace.write('b.txt', 'second b\n', { author: 'user' });
    await commit(there, host);
    const answer = { branch: 'work', number: 1, url: 'http://127.0.0.1:1/pulls/1' };
    const slow = { ...host, openPullRequest: () => sync().then(() => answer) };
    await openPullRequest(tree().volume, slow, { branch: 'work', target: 'main', title: 'Mend', body: '' });
    expect([statusOf(session), tree().checkout.pullRequest]).toEqual([[], answer]);
  });
});
