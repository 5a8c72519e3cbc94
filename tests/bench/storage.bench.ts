import { statSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { findProgram, SEAWEED } from '../../scripts/conda.js';
import { openBucket } from '../../src/lib/sync/backends/backends';
import { expect, synced, test, turnOnSync } from '../support/browser/paired';
import { prose, SITTING, stretches } from '../support/sitting';
import { medians, record, settle } from './measure';

const BUDGET = { atMost: SITTING.budget / 1000 };

/** Makes the pause that ends a revision, and the one between rounds of sync, last a moment. Both are two seconds. */
function shortenPauses() {
  const later = window.setTimeout;
  Object.assign(window, { setTimeout: (job: () => void, ms: number) => later(job, ms === 2000 ? 30 : ms) });
}

/** Runs in the page. Each key is a change of its own in the editor. */
async function typeStretches(all: { at: number; typed: string }[]) {
  const { view } = Reflect.get(document.querySelector('[aria-label="Canvas"]')!, 'cmTile').root;
  const header = document.querySelector('[aria-label="Canvas pane"] header')!;
  for (const [pause, { at, typed }] of all.entries()) {
    for (const [offset, key] of [...typed].entries())
      view.dispatch({ changes: { from: at + offset, insert: key }, userEvent: 'input.type' });
    while (!header.textContent.includes(`Revision ${pause + 2}`)) await new Promise(requestAnimationFrame);
  }
}

/** The documents and contents in the database, with their keys. */
function storedBytes(page: Page) {
  return page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await done(indexedDB.open('easel'));
    let bytes = 0;
    for (const table of ['updates', 'docs', 'blobs', 'blobRefs'])
      for (const { data, ...rest } of await done(db.transaction(table).objectStore(table).getAll()))
        bytes += (data?.length ?? 0) + JSON.stringify(rest).length;
    return bytes;
  });
}

/** It is compared with itself, so that nothing else is read. */
async function timeRevision(page: Page, number: number) {
  const [away, key] = number === 1 ? ['Home', 'End'] : ['End', 'Home'];
  const list = page.getByRole('listbox', { name: 'Revisions' });
  await list.press(away);
  await page.getByLabel('Compare with').selectOption(`Revision ${number}`);
  await settle(page);
  return list.evaluate(async (list, key) => {
    const pane = list.closest('[aria-label="Canvas pane"]')!;
    const start = performance.now();
    list.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (!pane.textContent.includes('No difference'));
    return performance.now() - start;
  }, key);
}

// `npm run test:sync` installs the server.
if (findProgram(SEAWEED)) {
  test('1,000 pauses while typing 27 kB into 200 kB', async ({ easel, model, page, bucket }) => {
    await page.addInitScript(shortenPauses);
    await page.reload();
    await turnOnSync(easel, bucket);
    await page.goto('./#/');
    const chooser = page.waitForEvent('filechooser');
    await easel.button('Attach files').click();
    await (
      await chooser
    ).setFiles({
      name: 'essay.md',
      mimeType: 'text/markdown',
      buffer: Buffer.from(prose(SITTING.document, 1)),
    });
    model.reply({ toolCalls: [{ name: 'open_canvas', arguments: { filename: 'essay.md' } }] }, 'Done.');
    await easel.ask('Open it');
    await expect(easel.editor).toBeVisible();
    await page.evaluate(typeStretches, stretches());
    await synced(easel);
    record('Database', (await storedBytes(page)) / 1000, 'kB', BUDGET);
    const client = openBucket(bucket.access);
    const objects = await Promise.all((await client.list('')).map(({ name }) => client.get(name)));
    record('Bucket', objects.reduce((sum, object) => sum + (object?.length ?? 0), 0) / 1000, 'kB', BUDGET);

    await page.reload();
    await easel.button('Revisions').click();
    const [oldest, newest] = await medians(
      5,
      () => timeRevision(page, 1),
      () => timeRevision(page, SITTING.pauses + 1),
    );
    record('Open the newest revision', newest, 'ms');
    record('Open the oldest, against the newest', oldest / newest, '×', { atMost: 2 });

    await page.goto('./#/settings/data');
    await easel.button('Back up').click();
    const started = Date.now();
    const [backup] = await Promise.all([page.waitForEvent('download'), easel.button('Download').click()]);
    record('Backup', statSync(await backup.path()).size / 1000, 'kB', BUDGET);
    record('Backup, time', Date.now() - started, 'ms');
  });
}
