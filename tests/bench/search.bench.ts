import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { build, type Rolldown } from 'vite';
import { expect, test } from '../support/browser/easel';
import { seedConversations } from '../support/browser/seed';
import { measure, median, medians, record, settle, traced } from './measure';
import type * as Scanner from './scan';

const MESSAGES = Number(process.env.SEARCH_MESSAGES ?? 100_000);
const ROUNDS = 7;
const PER_CONVERSATION = 50;
const VOCABULARY = 50_000;
const SYLLABLES = [...'bdfgklmnprstv'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));

/** The lower its rank, the shorter and commoner a word. */
function wordOf(rank: number): string {
  const rest = Math.floor(rank / SYLLABLES.length);
  return SYLLABLES[rank % SYLLABLES.length] + (rest > 0 ? wordOf(rest) : 'n');
}

/** Questions of 20 words and answers of 130, drawn by Zipf's law from a fixed seed. */
function history() {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const message = (length: number) =>
    Array.from({ length }, () => wordOf(Math.floor(VOCABULARY ** random()))).join(' ');
  return Array.from({ length: Math.ceil(MESSAGES / PER_CONVERSATION) }, (_, at) => ({
    title: `Chat ${at}`,
    daysAgo: at >> 2,
    history: Array.from({ length: PER_CONVERSATION - 2 }, (_, turn) => message(turn % 2 ? 130 : 20)),
  }));
}

async function installScanner(page: Page) {
  const entry = fileURLToPath(new URL('scan.ts', import.meta.url));
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, lib: { entry, name: 'scanner', formats: ['iife'] } },
  })) as Rolldown.RolldownOutput[];
  return page.evaluateHandle<typeof Scanner>(`(() => { ${output[0].code}; return scanner; })()`);
}

/** From the field's input event until the results are in the document. */
function timeSearch(page: Page, query: string) {
  return page.getByRole('combobox').evaluate(async (field: HTMLInputElement, query) => {
    const list = document.querySelector('[role=listbox]')!;
    const type = (text: string) =>
      new Promise<void>((resolve) => {
        const observer = new MutationObserver(() => {
          if (list.ariaBusy === 'true') return;
          observer.disconnect();
          resolve();
        });
        observer.observe(list, { attributeFilter: ['aria-busy'] });
        field.value = text;
        field.dispatchEvent(new Event('input', { bubbles: true }));
      });
    await type('zzz');
    await new Promise((resolve) => requestIdleCallback(resolve));
    const start = performance.now();
    await type(query);
    return performance.now() - start;
  }, query);
}

test('Search', async ({ page }) => {
  await seedConversations(page, history());
  const storedMb = () => page.evaluate(async () => (await navigator.storage.estimate()).usage! / 1e6);
  const before = await storedMb();
  const open = async () => {
    await page.keyboard.press('Control+k');
    await page.getByRole('combobox').fill(wordOf(100));
    await expect(page.locator('[role=listbox][aria-busy=false] mark').first()).toBeVisible({
      timeout: 400_000,
    });
  };
  const indexing = await measure(page, open);
  record(`Index ${MESSAGES.toLocaleString('en')} messages`, indexing.wallMs / 1000, 's');
  record('Longest task meanwhile', indexing.longestTaskMs, 'ms');
  record('Index on disk', (await storedMb()) - before, 'MB');
  await page.reload();
  await page.getByRole('link', { name: 'Chat 0', exact: true }).waitFor();
  record('First search after a start', (await measure(page, open)).wallMs, 'ms');

  const scanner = await installScanner(page);
  const scans = [];
  const searches = new Map<string, number>();
  for (const [name, query] of Object.entries({
    'Rare word': wordOf(3000),
    'Common word': wordOf(10),
    Prefix: wordOf(200).slice(0, 3),
    'Two words': `${wordOf(70)} ${wordOf(90)}`,
    Phrase: `"${wordOf(5)} ${wordOf(20)}"`,
  })) {
    const words = query.startsWith('"') ? [query.slice(1, -1)] : query.split(' ');
    const scanned = await scanner.evaluate(({ scan }, words) => scan(words), words);
    expect(scanned.found).toBeGreaterThan(0);
    scans.push(scanned.ms);
    await page.requestGC();
    await settle(page);
    const [ms] = await medians(ROUNDS, () => traced(page, () => timeSearch(page, query)));
    await expect(page.locator('mark').first()).toBeVisible();
    searches.set(name, ms);
  }
  // A scan reads everything whatever the query, so all of them are samples of one figure.
  record('Scanning', median(scans), 'ms');
  for (const [name, ms] of searches) {
    record(name, ms, 'ms');
    record(`${name}, scanning against searching`, median(scans) / ms, '×', { atLeast: 20 });
  }
});
