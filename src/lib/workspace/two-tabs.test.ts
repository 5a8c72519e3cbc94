import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../tests/support/memory-app';

test('a write survives another tab first opening the file at that moment', async () => {
  const app = await openApp();
  const here = await openSession(app);
  const { id } = (await here.workspace.write('a.txt', 'first\n', { author: 'agent' })).change;
  await app.store.saved();
  const other = await openApp(app.store.db.name);
  const there = await openSession(other, here.id);

  await Promise.all([
    there.workspace.openCanvas(id),
    here.workspace.write('a.txt', 'second\n', { author: 'script' }),
  ]);
  await Promise.all([app.store.saved(), other.store.saved()]);
  await Promise.all([app.store.refresh(), other.store.refresh()]);

  for (const { workspace } of [here, there]) {
    await workspace.checkpoint();
    expect(await workspace.readText(id)).toBe('second\n');
  }
});
