import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { deleteAbandonedConversations } from './clean-up';
import { recordUnstartedShown } from './unstarted';

const DAY_MS = 24 * 60 * 60_000;

test('an unstarted conversation is deleted 30 days after it was shown, unless it is another device’s', async () => {
  const app = await openApp();
  const { store } = app;
  for (const id of ['left', 'begun', 'elsewhere']) {
    const { workspace, conversation } = await openSession(app, id);
    await workspace.write('a.txt', id, { author: 'user' });
    if (id === 'begun') conversation.begin();
  }
  for (const id of ['left', 'begun', 'empty']) recordUnstartedShown(store, id);
  await store.saved();
  const deletedAfter = async (days: number) => {
    await deleteAbandonedConversations(store, Date.now() + days * DAY_MS);
    return store.db.docs.filter(({ deleted }) => deleted).primaryKeys();
  };

  expect(await deletedAfter(29)).toEqual([]);
  expect(await deletedAfter(31)).toEqual(['conversation/left', 'workspace/left']);
  expect(await store.db.blobs.count()).toBe(2);
  expect(await store.db.device.toCollection().primaryKeys()).toEqual(['id']);
});
