import { expect, it, vi } from 'vitest';
import { deleteConversations } from '$lib/store/conversations/delete';
import { commandHistory, forgetHistoriesOfDeleted } from '$lib/store/device/command-history';
import { conversationDoc } from '$lib/store/documents/document-ids';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { History } from './history';

it('keeps the commands of two tabs, without repeats and those that start with a space', async () => {
  const slot = commandHistory((await openApp()).store, conversationDoc('a'));
  const [first, second] = [new History(slot), new History(slot)];
  for (const command of ['ls', 'ls', ' export TOKEN=1']) first.add(command);
  second.add('pwd');
  await vi.waitFor(async () => expect(await slot.get()).toEqual(['ls', 'pwd']));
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
