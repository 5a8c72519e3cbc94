import Dexie from 'dexie';
import { expect, test, vi } from 'vitest';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { deleteConversations } from './conversations';

async function storedText(name: string) {
  const db = await new Dexie(`${name}-local`).open();
  const updates = await db.table('updates').toArray();
  db.close();
  return updates.map((update) => new TextDecoder().decode(update)).join('');
}

test('deleting a conversation leaves no byte of its drafts, whichever tab they were typed in', async () => {
  const app = await openApp();
  const { name } = app.store.db;
  const other = await openApp(name);
  const { id, conversation } = await openSession(app);
  conversation.begin();
  other.local.set(`draft/${id}`, { text: 'secret, since sent' });
  other.local.set(`draft/${id}`, { text: 'secret, unsent' });
  other.local.set('draft/another', { text: 'innocent' });
  expect(await storedText(name)).toContain('secret');

  await deleteConversations(app.store, [id]);

  await vi.waitFor(async () => expect(await storedText(name)).not.toContain('secret'));
  expect((await openApp(name)).local.get('draft/another', {})).toEqual({ text: 'innocent' });
});
