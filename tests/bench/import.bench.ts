import { createHash } from 'node:crypto';
import { open, rm } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, test } from '../support/fixtures';
import { chatGptChat } from '../support/samples/exports';
import { browserMemoryMb, record } from './measure';

/** The larger export is ten times this. `IMPORT_MB=2` gives a quick trial. */
const SMALL_MB = Number(process.env.IMPORT_MB ?? 50);
const MESSAGES = 40;
const WORDS = Array.from({ length: 5000 }, (_, at) =>
  createHash('sha256')
    .update(String(at))
    .digest('base64url')
    .replace(/[^a-z]/g, '')
    .slice(0, 3 + (at % 7)),
);

function prose(seed: number, words: number) {
  let state = seed + 1;
  return Array.from(
    { length: words },
    () => WORDS[(state = (state * 48_271) % 2_147_483_647) % WORDS.length],
  ).join(' ');
}

/** Writes a ChatGPT export of conversations of about 70 kB, and gives their number. */
async function writeExport(path: string, megabytes: number) {
  const file = await open(path, 'w');
  let count = 0;
  for (let size = 0; size < megabytes * 1e6; count++) {
    const chat = chatGptChat(
      `Chat ${count} of ${megabytes} MB`,
      Array.from({ length: MESSAGES }, (_, at) => [
        `m${at}`,
        `m${at - 1}`,
        at % 2 ? 'assistant' : 'user',
        prose(count * MESSAGES + at, at % 2 ? 400 : 50),
      ]),
    );
    size += (await file.write((count ? ',' : '[') + JSON.stringify(chat))).bytesWritten;
  }
  await file.write(']');
  await file.close();
  return count;
}

async function timeImport(page: Page, megabytes: number) {
  const path = test.info().outputPath('conversations.json');
  const count = await writeExport(path, megabytes);
  await page.goto('about:blank');
  await page.goto('./#/import');
  const input = page.getByLabel('Choose an export or a backup');
  await expect(input).toBeEnabled();
  const before = await browserMemoryMb(page, { collect: false });
  let peak = before;
  const sampler = setInterval(() => {
    void browserMemoryMb(page, { collect: false }).then(
      (now) => (peak = Math.max(peak, now)),
      () => undefined,
    );
  }, 500);
  const start = performance.now();
  await input.setInputFiles(path);
  await page
    .getByText(`Imported ${count.toLocaleString('en')} conversations.`)
    .waitFor({ timeout: 0 })
    .finally(() => clearInterval(sampler));
  const seconds = (performance.now() - start) / 1000;
  await rm(path);
  record(`Import of ${megabytes} MB, ${count} conversations`, seconds, 's');
  return { seconds, growthMb: peak - before };
}

test('Import', async ({ page }) => {
  test.slow();
  const small = await timeImport(page, SMALL_MB);
  const large = await timeImport(page, SMALL_MB * 10);
  record('Longer by', large.seconds / small.seconds, 'times', { atMost: 12 });
  record('Peak growth of the browser’s processes', large.growthMb, 'MB', { atMost: 500 });
});
