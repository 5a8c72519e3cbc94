import type { Easel } from '../support/browser/easel';
import { expect, join, synced, test, turnOnSync } from '../support/browser/paired';

const SECRET = 'hunter2secret';

/** Whether any row of any of the browser's databases holds the secret. */
function isStored({ page }: Easel) {
  return page.evaluate(async (secret) => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    for (const { name = '' } of await indexedDB.databases()) {
      const db = await done(indexedDB.open(name));
      for (const table of db.objectStoreNames) {
        for (const row of await done(db.transaction(table).objectStore(table).getAll())) {
          const bytes = new Blob([
            row?.data ?? row?.held ?? (row instanceof Uint8Array ? row : JSON.stringify(row)),
          ]).stream();
          const plain = row?.deflated ? bytes.pipeThrough(new DecompressionStream('deflate')) : bytes;
          if ((await new Response(plain).text()).includes(secret)) return true;
        }
      }
      db.close();
    }
    return false;
  }, SECRET);
}

test('a pruned secret leaves both devices, though one typed offline in its open editor', async ({
  easel,
  page,
  newDevice,
  bucket,
}) => {
  const { link } = await turnOnSync(easel, bucket);
  const other = await newDevice();
  await join(other, link);
  await page.goto('./');
  await easel.button('New canvas').click();
  await easel.editor.fill(`${SECRET}\nSow peas.`);
  await other.sidebar.getByRole('link').click();
  await expect(other.editor).toContainText(SECRET);
  await other.button('Revisions').click();
  await expect(other.page.getByRole('listbox', { name: 'Revisions' }).getByRole('option')).toHaveCount(2);
  await other.button('Revisions').click();

  await other.page.route(`${bucket.access.address}/**`, (route) => route.abort());
  await other.editor.click();
  await other.page.keyboard.press('Control+End');
  await other.page.keyboard.insertText(' And beans.');
  await other.button('Revisions').click();
  await expect(other.page.getByRole('listbox', { name: 'Revisions' }).getByRole('option')).toHaveCount(3);
  await other.button('Revisions').click();

  await easel.editor.click();
  for (const key of ['Control+Home', 'Shift+ArrowDown', 'Delete']) await page.keyboard.press(key);
  await easel.button('Editor options').click();
  await page.getByRole('menuitem', { name: 'Prune old revisions' }).click();
  await expect(page.getByRole('dialog')).toContainText('stays there until you delete it');
  await easel.button('Prune').click();
  await expect.poll(() => isStored(easel)).toBe(false);
  await synced(easel);
  expect(await isStored(other)).toBe(true);

  await other.page.unrouteAll();
  await other.page.evaluate(() => dispatchEvent(new Event('online')));
  for (const device of [other, easel]) {
    await expect(device.editor).toHaveText('Sow peas. And beans.');
    await expect.poll(() => isStored(device)).toBe(false);
  }
});
