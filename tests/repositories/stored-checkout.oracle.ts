/** A checkout through branches, pruning and backups. */
import { expect, test } from 'vitest';
import { branch } from '$lib/agent/branch';
import { backupBlob } from '$lib/backup/write';
import type { BaseMove } from '$lib/domain/checkout';
import { putCheckout } from '$lib/store/documents/stored-checkout';
import { changesOf, kindOfChange } from '$lib/workspace/checkout/changes';
import { baseOf, moveBase, workingTreeOf } from '$lib/workspace/checkout/checkout';
import { readBaseFile } from '$lib/workspace/checkout/download/download';
import { eraseFiles, prune } from '$lib/workspace/files/prune';
import type { Session } from '$lib/workspace/session';
import { giveCheckout } from '../support/checkout';
import { openApp, openSession, startChat } from '../support/memory-app';
import { onDevice } from '../support/remains';
import { call, gate } from '../support/servers/model-server';
import { backupOf, restoreInto } from '../support/stored-data';

const FILES = { 'a.txt': 'first a\n', 'b.txt': 'first b\n', 'c.txt': 'first c\n' };

const treeOf = ({ workspace }: Session) => workingTreeOf(workspace)!;
const statusOf = (session: Session) =>
  changesOf(treeOf(session)).map((each) => `${kindOfChange(each)} ${each.path}`);
const baseText = async (session: Session, path: string) =>
  Buffer.from(await readBaseFile(treeOf(session), baseOf(treeOf(session)).get(path)!)).toString();

/** Writes a file and moves the base to it, as a commit or an update does. */
async function move(session: Session, kind: BaseMove['kind'], path: string, text: string) {
  const tree = treeOf(session);
  await session.workspace.write(path, text, { author: 'import' });
  const before = baseOf(tree).get(path)!;
  const after = { ...before, hash: await tree.volume.putBlob(text) };
  const time = Math.max(Date.now(), (session.conversation.path.value.at(-1)?.time ?? 0) + 1);
  putCheckout(tree.volume.table, moveBase(tree.checkout, { kind, time, changes: [{ path, before, after }] }));
}

test('a branch has the base that goes with its files, and keeps it when the source is deleted', async () => {
  const { app, server, session, say } = await startChat();
  await giveCheckout(session, FILES);
  const hold = gate();
  server.reply(call('delete_file', { path: 'c.txt' }), { text: ['Deleted', hold, '.'] }, 'Seen.');
  session.conversation.meta.update({ approval: 'never' });
  const turn = say('Delete c');
  await hold.reached;
  await move(session, 'update', 'b.txt', 'their b\n');
  hold.release();
  await turn;
  await say('Look');

  const path = session.conversation.path.value;
  const first = path.find(({ kind }) => kind === 'user')!;
  const second = path.filter(({ kind }) => kind === 'assistant')[1];
  const branchAt = async (id: string | null) => openSession(app, await branch(app, session, id));
  const branches = [
    await branchAt(null),
    await branchAt(first.id),
    await branchAt(second.id),
    await branchAt(path.at(-1)!.id),
  ];
  await app.store.saved();
  await app.store.delete([`workspace/${session.id}`, `conversation/${session.id}`]);

  expect(branches.map(statusOf)).toEqual([[], [], ['deleted c.txt'], ['deleted c.txt']]);
  expect(await baseText(branches[2], 'b.txt')).toBe('first b\n');
  expect(await baseText(branches[3], 'b.txt')).toBe('their b\n');
  expect(await baseText(branches[3], 'c.txt')).toBe('first c\n');
});

test('pruning or erasing a file deletes its base too, and no other', async () => {
  const app = await openApp();
  const session = await openSession(app);
  const { workspace } = session;
  await giveCheckout(session, { ...FILES, 'a.txt': 'gone a\n', 'c.txt': 'gone c\n' });
  await move(session, 'update', 'b.txt', 'their b\n');
  const tree = treeOf(session);
  const before = baseOf(tree).get('b.txt')!;
  const after = { ...before, hash: await tree.volume.putBlob('in no revision\n') };
  putCheckout(
    tree.volume.table,
    moveBase(tree.checkout, { kind: 'update', time: 0, changes: [{ path: 'b.txt', before, after }] }),
  );

  await workspace.write('a.txt', 'clean\n', { author: 'user' });
  await prune(workspace, workspace.find('a.txt')!.id);
  await eraseFiles(workspace.volume, [workspace.delete(workspace.find('c.txt')!.id).id]);

  expect(await onDevice(app, /gone [ac]/)).toEqual([]);
  expect(statusOf(session)).toEqual(['changed a.txt', 'changed b.txt', 'deleted c.txt']);
  expect(await baseText(session, 'b.txt')).toBe('in no revision\n');
  await expect(baseText(session, 'a.txt')).rejects.toThrow('pruned');
});

test('a backup brings back the base, where a file that lost a key does not count as changed', async () => {
  const key = 'sk-4f9Qx7Lm2Zp8Rt5Vb1Nc6Hd3';
  const app = await openApp();
  const session = await openSession(app);
  session.conversation.begin();
  await app.store.slot('github').set({ address: 'http://127.0.0.1', token: key });
  await giveCheckout(session, { ...FILES, 'key.txt': `key = ${key}\n` });
  session.workspace.delete(session.workspace.find('c.txt')!.id);

  const other = await openApp();
  await restoreInto(other, await backupOf(app));
  const restored = await openSession(other, session.id);
  expect(statusOf(restored)).toEqual(['deleted c.txt']);
  expect(await baseText(restored, 'c.txt')).toBe('first c\n');
  expect(await onDevice(other, key)).toEqual([]);
});

test('a backup of one conversation leaves out the base of its deleted files', async () => {
  const app = await openApp();
  const session = await openSession(app);
  session.conversation.begin();
  await giveCheckout(session, { ...FILES, 'c.txt': 'gone c\n' });
  session.workspace.delete(session.workspace.find('c.txt')!.id);
  await session.workspace.write('a.txt', 'second a\n', { author: 'user' });

  const other = await openApp();
  await restoreInto(other, (await backupBlob(app, { scope: { conversations: [session.id] } })).blob);
  const restored = await openSession(other, session.id);
  expect(statusOf(restored)).toEqual(['changed a.txt', 'deleted c.txt']);
  expect(await baseText(restored, 'a.txt')).toBe('first a\n');
  expect(await onDevice(other, 'gone c')).toEqual([]);
});
