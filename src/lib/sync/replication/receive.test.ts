/** What receiving costs is counted in the bytes of the log that are read. */
import { expect, test } from 'vitest';
import { withHandle } from '$lib/base/pool';
import { Device, fileOf, pair, settle, write } from '../../../../tests/support/replicas';
import { prose } from '../../../../tests/support/sitting';

const LARGE = prose(200_000, 1);

/** The bytes that a device reads from its log as it pulls. */
async function costOfPull({ app, replica }: Device) {
  let bytes = 0;
  const count = (row?: { data: Uint8Array }) => ((bytes += row?.data.length ?? 0), row);
  app.store.db.updates.hook('reading', count);
  await replica.pull();
  app.store.db.updates.hook('reading').unsubscribe(count);
  return bytes;
}

test('typing in a long document is received without reading it, and the log stays short', async () => {
  const { desk, phone } = await pair();
  await desk.in('c', async (session) => {
    await write('essay.md', LARGE)(session);
    await withHandle(session.workspace.openCanvas(fileOf(session).id), async ({ text }) => {
      await settle(desk, phone);
      let total = 0;
      for (let number = 0; number < 130; number++) {
        text.insert(number * 100, 'typed');
        text.delete(number * 100 + 50, 2);
        await desk.round();
        total += await costOfPull(phone);
      }
      // Shortening the log looks once at the row that it stops at.
      expect(total).toBeLessThan(1.5 * LARGE.length);
      expect(await phone.app.store.db.updates.count()).toBeLessThan(100);
      expect(await phone.in('c', (there) => there.workspace.readText(fileOf(there).id))).toBe(text.toJSON());
    });
  });
}, 60_000);

test('a long conversation is read once for its row in the list, and not for each message or snapshot', async () => {
  const { desk, phone } = await pair({ maxSmallBatches: 3 });
  await desk.say('c', LARGE);
  await settle(desk, phone);
  const costs = [];
  for (let number = 0; number < 8; number++) {
    await desk.say('c', `Message ${number}`);
    await desk.round();
    costs.push(await costOfPull(phone));
    expect(await phone.app.store.db.list.get('c')).toEqual(await desk.app.store.db.list.get('c'));
  }
  expect(Math.max(...costs.slice(1))).toBeLessThan(1000);
});
