import { writeFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, test } from '../support/browser/easel';
import { filesDrawer } from '../support/browser/files';
import { tableGrid } from '../support/browser/grid';
import { browserMemoryMb, measure, medians, record, settle } from './measure';

const CITIES = ['Lisbon', 'Kraków', 'Osaka', 'Nairobi', 'São Paulo', 'Toronto'];

/** Orders whose cells vary as real ones do, so that the file does not deflate to nothing. */
function orders(megabytes: number): { bytes: Buffer; rows: number } {
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const word = () => random(2_000_000_000).toString(36);
  const lines = ['id,date,customer,city,quantity,amount,note\n'];
  for (let size = 0; size < megabytes * 1e6; size += lines.at(-1)!.length) {
    const date = new Date(1.7e12 + random(1000) * 864e5).toISOString().slice(0, 10);
    const amount = (random(1e6) / 100).toFixed(2);
    const note = `"Delivered to gate ${word()}, signed by ${word()}"`;
    lines.push(
      `${lines.length},${date},${word()} ${word()},${CITIES[random(6)]},${random(50)},${amount},${note}\n`,
    );
  }
  return { bytes: Buffer.from(lines.join('')), rows: lines.length - 1 };
}

/** A failing `expect` snapshots the whole page, which would count as a long task. */
const shows = (page: Page, selector: string, text = '') =>
  page.waitForFunction(
    ([css, wanted]) => document.querySelector(css)?.textContent.includes(wanted),
    [selector, text],
    {
      polling: 50,
      timeout: 30_000,
    },
  );

test('A 50 MB CSV', async ({ easel, page }) => {
  const [files, table] = [filesDrawer(page), tableGrid(page)];
  const [small, large] = [orders(5), orders(50)];
  await files.open();
  await files.upload({ 'note.txt': 'Between the tables.', 'small.csv': small.bytes });
  // Playwright passes a file of this size only by its path.
  const path = test.info().outputPath('large.csv');
  await writeFile(path, large.bytes);
  const chooser = page.waitForEvent('filechooser');
  await files.button('Upload').click();
  await (await chooser).setFiles(path);
  await expect(files.menu('large.csv')).toBeVisible({ timeout: 120_000 });
  await easel.saved();
  const isRead = () => shows(page, '[role="grid"][aria-busy="false"]');

  async function leave() {
    await files.view('note.txt');
    await expect(table.grid).toHaveCount(0);
    await settle(page);
  }

  async function timeFirstRows(name: string) {
    await leave();
    const ms = await files.menu(name).evaluate(async (menu) => {
      const start = performance.now();
      menu.parentElement!.querySelector('button')!.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector('[role="gridcell"]')?.textContent.trim());
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    });
    await isRead();
    return ms;
  }

  await timeFirstRows('small.csv');
  const [smallMs, largeMs] = await medians(
    5,
    () => timeFirstRows('small.csv'),
    () => timeFirstRows('large.csv'),
  );
  await leave();
  const memoryBefore = await browserMemoryMb(page);
  const opening = await measure(page, () => files.view('large.csv').then(isRead));
  await expect(table.grid).toHaveAttribute('aria-rowcount', String(large.rows + 1));
  await settle(page);

  await table.header('id').hover();
  const scrolling = await measure(page, async () => {
    for (let turn = 0; turn < 100; turn++) await page.mouse.wheel(0, turn % 10 === 0 ? 700_000 : 300);
  });
  const sort = (name: string) =>
    measure(page, async () => {
      await table.sort(name);
      await shows(page, `[aria-label="${name}"][aria-sort]`);
    });
  const [byText, byNumber] = [await sort('customer'), await sort('amount')];
  const summing = await measure(page, async () => {
    await table.header('amount').click({ position: { x: 12, y: 12 } });
    await shows(page, '[aria-label="Selection"]', 'Sum');
  });

  record('First rows of 5 MB', smallMs, 'ms');
  record('First rows of 50 MB', largeMs, 'ms');
  record('First rows, against 5 MB', largeMs / smallMs, '×', { atMost: 2 });
  record('All rows read', opening.wallMs, 'ms');
  record('Opening, longest task', opening.longestTaskMs, 'ms', { atMost: 100 });
  record('Scrolling, longest task', scrolling.longestTaskMs, 'ms', { atMost: 100 });
  record('Sorting by text', byText.wallMs, 'ms');
  record('Sorting by number', byNumber.wallMs, 'ms');
  record('Sorting, longest task', Math.max(byText.longestTaskMs, byNumber.longestTaskMs), 'ms', {
    atMost: 100,
  });
  record('Sum of a column', summing.wallMs, 'ms');
  record('Added memory', (await browserMemoryMb(page)) - memoryBefore, 'MB');
});
