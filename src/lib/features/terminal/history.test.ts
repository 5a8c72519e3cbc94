import { expect, it, vi } from 'vitest';
import { deleteConversations } from '$lib/store/conversations/delete';
import { commandHistory, forgetHistoriesOfDeleted } from '$lib/store/device/command-history';
import { conversationDoc } from '$lib/store/documents/document-ids';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { History } from './history';

it('keeps the commands of two tabs, without repeats and those that start with a space', async () => {
  const { store } = await openApp();
  const [first, second] = [
    new History(store, conversationDoc('a')),
    new History(store, conversationDoc('a')),
  ];
  for (const command of ['ls', 'ls', ' export TOKEN=1']) first.add(command);
  expect(await first.listFor('history')).toEqual(['ls', 'history']);
  second.add('pwd');
  expect(await second.listFor('history')).toEqual(['ls', 'pwd', 'history']);
});

it.each([
  'curl -H "Authorization: token 3f9a1c77b2e04d58a6c1f0e2d9b8a7c6e5d4f3a2" localhost',
  `git clone https://ghp_${'a1B2'.repeat(9)}@github.com/owner/name`,
  'export API_KEY=Zq81nV0pLx7Ke3Rw9TbY',
  'export DB_PASSWORD=tr0ub4dor-x',
])('recalls %s, but does not store it or give it to the shell', async (command) => {
  const { store } = await openApp();
  await store.slot('saved').set({ token: '3f9a1c77b2e04d58a6c1f0e2d9b8a7c6e5d4f3a2' });
  const history = new History(store, conversationDoc('a'));
  history.add('grep -rn password src');
  history.add(command);
  await history.load();
  expect(await history.listFor('ls')).toEqual(['grep -rn password src', 'ls']);
  expect(await commandHistory(store, conversationDoc('a')).get()).toEqual(['grep -rn password src']);
  expect(history.step(1, '')).toBe(command);
});

it('goes with its conversation, at the latest at the next start', async () => {
  const app = await openApp();
  const { id, conversation } = await openSession(app);
  conversation.begin();
  const [slot, other] = [id, 'other'].map((each) => commandHistory(app.store, conversationDoc(each)));
  for (const each of [slot, other]) await each!.set(['ls']);
  await deleteConversations(app.store, [id]);
  await vi.waitFor(async () => expect(await slot!.get()).toBeUndefined());

  await slot!.set(['left by a tab that closed']);
  await forgetHistoriesOfDeleted(app.store);
  expect([await slot!.get(), await other!.get()]).toEqual([undefined, ['ls']]);
});
