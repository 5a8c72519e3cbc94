import { expect, test } from 'vitest';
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
