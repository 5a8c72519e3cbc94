import { expect, test, vi } from 'vitest';
import { until } from '$lib/base/signal';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { deleteConversations } from './conversations/delete';
import { dropDocuments, findUnmarked } from './deletion';
import { conversationDoc } from './documents/document-ids';

test('a deletion holds while storage refuses even its marker, which is written once there is room', async () => {
  const app = await openApp();
  const { store, list } = app;
  const session = await openSession(app);
  session.conversation.begin();
  await until(list.rows, (rows) => rows?.length === 1);

  const full = vi
    .spyOn(store.db.updates, 'add')
    .mockRejectedValue(new DOMException('', 'QuotaExceededError'));
  await deleteConversations(store, [session.id]);
  await until(list.rows, (rows) => rows?.length === 0);
  expect(session.deleted.value).toBe(true);
  await store.flush();
  expect(store.state.value).toMatchObject({ status: 'failed', cause: 'full' });

  full.mockRestore();
  await store.saved();
  expect(await store.db.docs.get(conversationDoc(session.id))).toMatchObject({ deleted: true });
});

test('a tab that missed such a deletion stores nothing more in the conversation, and finishes deleting it', async () => {
  const app = await openApp();
  const session = await openSession(app, 'c');
  session.conversation.begin();
  await app.store.saved();
  const { db, blobs } = app.store;
  await db.write(() => dropDocuments(db, blobs, [conversationDoc('c')]));

  session.conversation.append(null, { kind: 'user', text: 'Late' });
  await app.store.saved();
  expect(session.deleted.value).toBe(true);
  app.store.finishDeleting(await findUnmarked(app.store));
  await app.store.saved();
  expect((await openSession(await openApp(db.name), 'c')).deleted.value).toBe(true);
});
