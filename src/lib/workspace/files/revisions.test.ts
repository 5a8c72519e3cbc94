import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { planPruning, prune } from './prune';
import { startReview, finishReview } from './review';
import { restoreRevision } from './revisions';
import { lastUntrustedRevision } from './untrusted-text';

async function start(text: string) {
  const app = await openApp();
  const { workspace } = await openSession(app);
  const { change } = await workspace.write('a.txt', text, { author: 'user' });
  const history = () => workspace.revisions(change.id).map(({ number, author }) => `${number} ${author}`);
  return { app, workspace, id: change.id, base: change.hash!, history };
}

test('restoring adds a revision, after one for what was being typed', async () => {
  const { app, workspace, id, history } = await start('one\r\n');
  const { value: canvas } = await workspace.openCanvas(id);
  canvas.text.insert(0, 'typed ');
  await restoreRevision(workspace, workspace.get(id)!, workspace.revisions(id)[0]);
  expect(canvas.content).toBe('one\r\n');
  expect(history()).toHaveLength(3);
  expect(await app.store.blobs.text(workspace.revisions(id)[1].hash)).toBe('typed one\r\n');
});

test('pruning frees old contents, but not another file’s, nor the fact that an agent wrote here', async () => {
  const { app, workspace, id, base, history } = await start('first');
  const shared = await workspace.write('b.txt', 'shared', { author: 'user' });
  await workspace.write('a.txt', 'the agent’s', { author: 'agent' });
  await workspace.write('a.txt', 'shared', { author: 'user' });
  await workspace.write('a.txt', 'last', { author: 'user' });
  await app.store.saved();
  await prune(workspace, id);
  expect(history()).toEqual(['4 user']);
  expect(lastUntrustedRevision(workspace.revisions(id))).toBeDefined();
  await expect(app.store.blobs.get(base)).rejects.toThrow('not stored');
  expect(await workspace.readText(shared.change.id)).toBe('shared');
  expect((await workspace.write('a.txt', 'next', { author: 'user' })).change.revision).toBe(5);
});

test('a pruning takes no text that was the present one when the user was asked', async () => {
  const { workspace, id, history } = await start('first');
  await workspace.write('a.txt', 'to be kept', { author: 'user' });
  const plan = await planPruning(workspace, id);
  await workspace.write('a.txt', 'overwritten', { author: 'agent' });
  expect(await prune(workspace, id, plan)).toBe(false);
  expect(history()).toEqual(['1 user', '2 user', '3 agent']);
  expect(await prune(workspace, id, await planPruning(workspace, id))).toBe(true);
  expect(history()).toEqual(['3 agent']);
});

test('undoing a change whose revisions were pruned says so, and changes nothing', async () => {
  const { workspace, id } = await start('first');
  const { change } = await workspace.write('a.txt', 'second', { author: 'agent' });
  await prune(workspace, id);
  await expect(workspace.undo([change])).rejects.toThrow('a.txt have been pruned');
  expect(await workspace.readText(id)).toBe('second');
});

test('a review offers only the collision, and keeps what was typed after it', async () => {
  const { workspace, id, base } = await start('a\nb\nc\n');
  const { value: canvas } = await workspace.openCanvas(id);
  canvas.text.insert(1, ' mine');
  await workspace.write('a.txt', 'a theirs\nb\nc\n', { author: 'agent', base });
  canvas.text.insert(1, ' still');
  canvas.text.insert(canvas.text.length, 'later\n');
  const offer = await startReview(workspace, workspace.proposals(id)[0]);
  expect(offer).toMatchObject({
    present: 'a still mine\nb\nc\nlater\n',
    proposed: 'a still theirs\nb\nc\nlater\n',
  });
  await finishReview(workspace, offer, offer.present);
  expect(canvas.content).toBe(offer.present);
  expect(workspace.proposals(id)[0]).toBeUndefined();
});

test('each collision waits for its own review, and a repeated one is offered once', async () => {
  const { workspace, id, base } = await start('a\nb\nc\n');
  await workspace.write('a.txt', 'mine\nb\nmine too\n', { author: 'user' });
  await workspace.write('a.txt', 'agent\nb\nc\n', { author: 'agent', base });
  await workspace.write('a.txt', 'agent\nb\nc\n', { author: 'agent', base });
  await workspace.write('a.txt', 'a\nb\nscript\n', { author: 'script', base });
  expect(workspace.proposals(id).map(({ author }) => author)).toEqual(['agent', 'script']);
  for (const proposal of workspace.proposals(id)) {
    const offer = await startReview(workspace, proposal);
    await finishReview(workspace, offer, offer.proposed);
  }
  expect(await workspace.readText(id)).toBe('agent\nb\nscript\n');
  expect(workspace.proposals(id)).toEqual([]);
});

test('undoing the making of a file keeps it once the user has typed there', async () => {
  const { workspace } = await start('');
  const { change } = await workspace.write('new.txt', 'made\n', { author: 'agent' });
  const { value: canvas } = await workspace.openCanvas(change.id);
  canvas.text.insert(0, 'typed ');
  expect(await workspace.undo([change])).toEqual([change]);
  expect(workspace.find('new.txt')).toBeDefined();
});
