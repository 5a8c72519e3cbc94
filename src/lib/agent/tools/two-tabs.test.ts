import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { saveText } from './file-access';

test('an agent’s edit survives another tab opening the canvas at that moment', async () => {
  const app = await openApp();
  const here = await openSession(app);
  const { change } = await here.workspace.write('a.txt', 'first\n', { author: 'agent' });
  here.activate(change.id);
  await app.store.saved();
  const other = await openApp(app.store.db.name);
  const there = await openSession(other, here.id);

  const [canvas] = await Promise.all([
    there.workspace.openCanvas(change.id),
    saveText({ services: app, session: here } as never, 'a.txt', 'second\n', {}),
  ]);
  await Promise.all([app.store.saved(), other.store.saved()]);
  await Promise.all([app.store.refresh(), other.store.refresh()]);

  expect([canvas.value.content, await here.workspace.readText(change.id)]).toEqual(['second\n', 'second\n']);
});
