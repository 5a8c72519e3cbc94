import { expect, test, vi } from 'vitest';
import { changesOf } from '$lib/workspace/checkout/changes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { deleteUnchanged } from '$lib/store/sync-ledger/deletions';
import { eraseFiles } from '$lib/workspace/files/prune';
import { giveCheckout } from '../../../../tests/support/checkout';
import { deleteConversations } from '$lib/store/conversations/delete';
import { addManyFiles, numbered } from '../../../../tests/support/samples/many-files';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { branch } from '../branch';

test('a large branch can be used before it is stored, and is stored whole though its source is deleted at once', async () => {
  const { app, server, session, say } = await startChat();
  await addManyFiles(
    session.workspace,
    numbered(450, (at) => `${at}.txt`),
  );
  await session.workspace.write('7.txt', 'same, and more', { author: 'user' });
  server.reply('ok');
  await say('One');
  await app.store.saved();
  const otherTab = await openApp(app.store.name);

  const id = await branch(app, session, session.conversation.path.value.at(-1)!.id, async (id) => {
    const { workspace } = await openSession(app, id);
    expect(workspace.volume.table.writeDeferred).toBeDefined();
    expect(workspace.files.value).toHaveLength(450);
    expect(await workspace.readText(workspace.find('7.txt')!.id)).toBe('same, and more');
    const early = await otherTab.sessions.open(id);
    expect([early.value.conversation.path.value, early.value.workspace.files.value]).toEqual([[], []]);
    early.release();
    workspace.rename(workspace.find('449.txt')!.id, 'last.txt');
    await deleteConversations(app.store, [session.id]);
  });

  await app.store.saved();
  const { workspace } = await openSession(await openApp(app.store.name), id);
  expect(workspace.files.value).toHaveLength(450);
  expect(workspace.find('449.txt')).toBeUndefined();
  expect(await workspace.readText(workspace.find('last.txt')!.id)).toBe('same');
  expect(await workspace.readText(workspace.find('7.txt')!.id)).toBe('same, and more');
});

async function largeChat() {
  const chat = await startChat();
  const { app, server, session, say } = chat;
  await giveCheckout(
    session,
    Object.fromEntries(numbered(101, (at) => `${at}.txt`).map((path) => [path, 'same'])),
  );
  await session.workspace.write('7.txt', 'changed', { author: 'user' });
  server.reply('ok');
  await say('One');
  await app.store.saved();
  const branchOff = (show?: (id: string) => Promise<void>) =>
    branch(app, session, session.conversation.path.value.at(-1)!.id, show);
  async function storedText(id: string, path: string) {
    await app.store.saved();
    const { workspace } = await openSession(await openApp(app.store.name), id);
    return workspace.readText(workspace.find(path)!.id);
  }
  return { ...chat, branchOff, storedText };
}

test('a large branch has its changes as soon as it is shown, and keeps what is written meanwhile', async () => {
  const { app, branchOff, storedText } = await largeChat();
  const id = await branchOff(async (id) => {
    const { workspace } = await openSession(app, id);
    expect(changesOf(workingTreeOf(workspace)!).map(({ path }) => path)).toEqual(['7.txt']);
    await workspace.write('8.txt', 'same, and more', { author: 'user' });
    expect(app.store.state.value.status).toBe('saving');
    expect(app.store.needsTimeToSave).toBe(true);
  });
  expect(await storedText(id, '8.txt')).toBe('same, and more');
});

test('a large branch keeps its contents when another tab deletes its source meanwhile', async () => {
  const { app, session, branchOff, storedText } = await largeChat();
  const otherTab = await openApp(app.store.name);
  const id = await branchOff(() => deleteConversations(otherTab.store, [session.id]));
  expect(await storedText(id, '0.txt')).toBe('same');
});

test('a large branch keeps its contents when sync deletes its source meanwhile', async () => {
  const { app, session, branchOff, storedText } = await largeChat();
  const { store } = await openApp(app.store.name);
  const deletions = new Map([[workspaceDoc(session.id), { generation: 1 }]]);
  const id = await branchOff(async () => {
    expect(await deleteUnchanged(store, deletions, Infinity)).toHaveLength(1);
  });
  expect(await storedText(id, '0.txt')).toBe('same');
});

test('a large branch keeps a content that another tab empties from its source meanwhile', async () => {
  const { app, session, branchOff, storedText } = await largeChat();
  const { workspace } = await openSession(await openApp(app.store.name), session.id);
  const files = workspace.files.value.map(({ id }) => id);
  const id = await branchOff(async () => {
    for (const file of files) workspace.delete(file);
    await eraseFiles(workspace.volume, files);
  });
  expect([await storedText(id, '0.txt'), await storedText(id, '7.txt')]).toEqual(['same', 'changed']);
});

test('a branch that finds storage full keeps its contents when its source is deleted to make room', async () => {
  const { app, session, branchOff, storedText } = await largeChat();
  const full = vi
    .spyOn(app.store.db.updates, 'add')
    .mockRejectedValue(new DOMException('', 'QuotaExceededError'));
  const id = await branchOff();
  await app.store.flush();
  expect(app.store.state.value.status).toBe('failed');
  await deleteConversations(app.store, [session.id]);
  full.mockRestore();
  expect(await storedText(id, '0.txt')).toBe('same');
});
