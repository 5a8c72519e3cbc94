import { expect, test } from 'vitest';
import { withHandle } from '$lib/base/pool';
import { headOf, MODES } from '$lib/domain/checkout';
import { absentFiles, changesOf } from '$lib/workspace/checkout/changes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { chosenText, finishReview, startReview } from '$lib/workspace/files/review';
import { openApp, openSession, startChat } from '../../../../../tests/support/memory-app';
import { onMovingBranch, type Writes } from '../../../../../tests/support/servers/moving-branch';
import { candidatesOf } from '../candidates';
import { pushCommit } from '../push';
import { applyUpdate } from './apply-update';
import { BranchGone, fetchUpdate } from './fetch-update';

const lines = (letters: string): string => letters.replace(/./g, '$&\n');
const binary = (byte: number) => Uint8Array.of(0xff, 0, byte);

async function start(files: Writes) {
  const app = await openApp();
  const session = await openSession(app);
  const { workspace } = session;
  const branch = await onMovingBranch(session, files);
  async function commit(name: string) {
    const [parent, files] = [headOf(branch.tree().checkout).commit?.sha, await candidatesOf(branch.tree())];
    return pushCommit(workspace.volume, branch.host, { parent, branch: name, message: 'Ours', files });
  }
  const offered = async () =>
    (await candidatesOf(branch.tree())).map(({ path, doubt, obstacle }) => ({ path, doubt, obstacle }));
  return { app, session, workspace, commit, offered, ...branch };
}

test('reads only what changed, keeps both sides, and saves the files with the base', async () => {
  const files = {
    'both.py': lines('abcde'),
    'ours.py': 'o\n',
    'theirs.py': 't\n',
    'gone.py': 'g\n',
    'run.sh': 'r',
  };
  const { app, session, edit, push, update, texts, reads, warnings, tree } = await start(files);
  expect(await update()).toBeUndefined();
  await edit({ 'both.py': lines('Abcde'), 'ours.py': 'O\n', 'run.sh': 'R' });
  const executable = { content: 'r', mode: MODES.executable };
  const theirs = { 'both.py': lines('abcdE'), 'theirs.py': '\uFEFFT\r\nx\n', 'new.py': 'n' };
  const head = await push({ ...theirs, 'gone.py': null, 'run.sh': executable });
  await app.store.flush();
  let commits = 0;
  app.store.onCommit(() => commits++);

  expect((await update())?.merged).toEqual(new Set(['both.py']));
  expect(commits).toBe(1);
  expect(reads.sort()).toEqual(['both.py', 'new.py', 'theirs.py']);
  expect(await texts()).toEqual({ ...theirs, 'both.py': lines('AbcdE'), 'ours.py': 'O\n', 'run.sh': 'R' });
  expect(await warnings()).toEqual({ 'both.py': '', 'ours.py': '', 'run.sh': '' });
  expect(changesOf(tree()).at(-1)?.after?.mode).toBe(MODES.executable);
  const again = await openSession(await openApp(app.store.db.name), session.id);
  expect(headOf(workingTreeOf(again.workspace)!.checkout).commit?.sha).toBe(head.sha);
});

test.each([
  ['theirs', lines('aTcdE'), undefined],
  ['mine', lines('aOcdE'), 'Undoes lines that came from the branch'],
] as const)('a clash cannot be committed until it is reviewed: %s', async (choice, text, doubt) => {
  const { workspace, edit, push, update, texts, offered, commit } = await start({ 'a.py': lines('abcde') });
  await edit({ 'a.py': lines('aOcde') });
  await push({ 'a.py': lines('aTcdE') });
  await update();
  expect(await texts()).toEqual({ 'a.py': lines('aOcdE') });
  await expect(commit('work')).rejects.toThrow('review its version first');

  const review = await startReview(workspace, workspace.proposals(workspace.find('a.py')!.id)[0]);
  await finishReview(
    workspace,
    review,
    chosenText(review, () => choice),
  );
  expect(await texts()).toEqual({ 'a.py': text });
  expect(await offered()).toEqual(doubt ? [{ path: 'a.py', doubt }] : []);
});

test('keeps the workspace’s side of what cannot be merged, and warns before it is committed', async () => {
  const files = {
    'edited.py': 'e\n',
    'deleted.py': 'd\n',
    'both-deleted.py': 'b\n',
    data: binary(1),
    'link.py': 'l',
  };
  const { workspace, edit, push, update, warnings } = await start(files);
  const ours = {
    'edited.py': 'E\n',
    data: binary(2),
    'added.py': 'ours\n',
    'same.py': 's\n',
    'link.py': 'L',
  };
  await edit({ ...ours, 'deleted.py': null, 'both-deleted.py': null });
  const theirs = { 'deleted.py': 'D\n', data: binary(3), 'added.py': 'theirs\n', 'same.py': 's\n' };
  const link = { content: 'same.py', mode: MODES.link };
  await push({ ...theirs, 'edited.py': null, 'both-deleted.py': null, 'link.py': link });

  const { changes } = (await update())!.move;
  expect(Object.fromEntries(changes.map(({ path, clash }) => [path, clash]))).toEqual({
    'added.py': 'lines',
    data: 'whole',
    'deleted.py': 'deleted-here',
    'edited.py': 'deleted-there',
    'link.py': 'whole',
  });
  expect(await workspace.read(workspace.find('data')!.id)).toEqual(binary(2));
  expect(await warnings()).toEqual({
    'added.py': 'Undoes lines that came from the branch',
    data: 'Replaces the version that came from the branch',
    'deleted.py': 'Deletes a file that the branch changed',
    'edited.py': 'Brings back a file that the branch deleted',
    'link.py': 'Replaces the version that came from the branch',
  });
});

test('warns when an old copy comes back after a clean update, but not about further work', async () => {
  const { edit, push, update, warnings } = await start({ 'a.py': lines('abcde'), 'b.py': lines('abcde') });
  await push({ 'a.py': lines('abcdeX'), 'b.py': lines('abcdE') });
  await update();
  await push({ 'a.py': lines('abcde') + '\n' });
  await update();
  await edit({ 'a.py': lines('Abcde') + '\n', 'b.py': lines('abcdF') });
  expect(await warnings()).toEqual({ 'a.py': '', 'b.py': '' });
  await edit({ 'b.py': lines('Abcde') });
  expect((await warnings())['b.py']).toBe('Undoes lines that came from the branch');
});

test('leaves binary files on the host, unless the workspace has them', async () => {
  const { workspace, edit, push, update, reads, tree } = await start({
    'far.png': binary(1),
    'far2.png': binary(2),
  });
  await edit({ 'near.png': binary(3) });
  await push({ 'near.png': binary(3), 'far.png': binary(4), 'far2.png': null });
  await update();
  await push({ 'near.png': binary(5) });
  await update();
  expect(reads).toEqual(['near.png', 'near.png']);
  expect(absentFiles(tree()).map(({ path }) => path)).toEqual(['far.png']);
  expect(await workspace.read(workspace.find('near.png')!.id)).toEqual(binary(5));
  expect(changesOf(tree())).toEqual([]);
});

test('follows a rename on either side', async () => {
  const { workspace, edit, push, update, texts } = await start({
    'a.py': lines('abc'),
    'x.py': lines('xyz'),
  });
  await edit({ 'a.py': lines('Abc') });
  workspace.rename(workspace.find('x.py')!.id, 'y.py');
  await push({ 'a.py': null, 'b.py': lines('abc'), 'x.py': lines('xyZ') });
  await update();
  expect(await texts()).toEqual({ 'b.py': lines('Abc'), 'y.py': lines('xyZ') });
});

test('moves a file that is in the way of the branch’s folder, and the other way round', async () => {
  const { edit, push, update, texts } = await start({ turns: 't', 'back/in': 'b' });
  await edit({ lib: 'ours', 'docs/a': 'ours a', 'docs/b': 'ours b' });
  await push({ 'lib/a': 'in lib', docs: 'theirs', turns: null, 'turns/in': '1', 'back/in': null, back: '2' });
  expect((await update())?.moved).toHaveLength(3);
  expect(await texts()).toEqual({
    'lib/a': 'in lib',
    'lib-2': 'ours',
    docs: 'theirs',
    'docs-2/a': 'ours a',
    'docs-2/b': 'ours b',
    'turns/in': '1',
    back: '2',
  });
});

test('keeps what is typed while the branch is read, also in a file that it deleted', async () => {
  const { workspace, push, host, tree, texts } = await start({ 'a.py': lines('abc'), 'b.py': 'b\n' });
  await push({ 'a.py': lines('abC'), 'b.py': null });
  const update = (await fetchUpdate(tree(), host, 'main'))!;
  const [a, b] = workspace.files.value;
  await withHandle(workspace.openCanvas(a.id), (first) =>
    withHandle(workspace.openCanvas(b.id), async (second) => {
      for (const { text } of [first, second]) text.insert(0, 'typed\n');
      await applyUpdate(workspace.volume, update);
    }),
  );
  expect(await texts()).toEqual({ 'a.py': `typed\n${lines('abC')}`, 'b.py': 'typed\nb\n' });
  await expect(applyUpdate(workspace.volume, update)).rejects.toThrow('another commit or update');
});

test('after a force-push, drops what others lost but keeps what was committed here', async () => {
  const { edit, push, update, texts, commit, opened, warnings } = await start({ 'a.py': lines('abcde') });
  await edit({ 'a.py': lines('Abcde'), 'ours.py': 'o\n' });
  await commit('work');
  await push({ 'leak.txt': 'oops\n' }, 'work');
  expect((await update('work'))?.move.diverged).toBeUndefined();
  await push({ 'a.py': lines('abcdE') }, 'work', opened);

  expect((await update('work'))?.move.diverged).toBe(true);
  expect(await texts()).toEqual({ 'a.py': lines('AbcdE'), 'ours.py': 'o\n' });
  expect(Object.values(await warnings())).not.toContain('');
});

test('goes on from another branch once its own is deleted, with the work that was not merged', async () => {
  const { edit, push, update, texts, commit, branches, warnings } = await start({
    'a.py': 'a\n',
    'b.py': 'b\n',
  });
  await edit({ 'a.py': 'A\n', 'b.py': 'B\n', 'c.py': 'C\n' });
  await commit('work');
  await push({ 'a.py': 'A\n', 'later.py': 'l\n' });
  branches.delete('work');
  await expect(update('work')).rejects.toThrow(BranchGone);

  await update('main');
  expect(await texts()).toEqual({ 'a.py': 'A\n', 'b.py': 'B\n', 'c.py': 'C\n', 'later.py': 'l\n' });
  expect(await warnings()).toEqual({ 'b.py': '', 'c.py': '' });
});

test('tells the agent once', async () => {
  const { session, server, say } = await startChat();
  const { edit, push, update } = await onMovingBranch(session, { 'a.py': 'a\n' });
  await edit({ 'a.py': 'ours\n' });
  await push({ 'a.py': 'theirs\n', 'b.py': 'b\n' });
  await update();
  server.reply('One', 'Two');
  await say('Go on');
  await say('And on');
  const sent = JSON.stringify(server.requests.at(-1));
  expect(
    sent.match(/of the branch main\. From the branch: a\.py \(changed\), b\.py \(added\)/g),
  ).toHaveLength(1);
  expect(sent).toContain('reviews the branch’s: a.py');
});
