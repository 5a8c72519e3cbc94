import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../../tests/support/memory-app';

test.each([
  ['steps', { waiting: true, failed: false }],
  ['no-model', { waiting: false, failed: true }],
  ['consent', { waiting: false, failed: false }],
] as const)('a run that ends with the cause %s is listed as %j', async (cause, marks) => {
  const app = await openApp();
  const { conversation } = await openSession(app, 'chat');
  conversation.begin();
  conversation.append(null, { kind: 'error', cause, message: 'It ended.' });
  await app.store.saved();
  expect(await app.store.db.list.get('chat')).toMatchObject(marks);
});
