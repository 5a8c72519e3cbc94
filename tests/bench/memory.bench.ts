import { setTimeout as sleep } from 'node:timers/promises';
import { callTools, openCanvas, START, test } from '../support/scripts';
import { seedConversations } from '../support/seed';
import { browserMemoryMb, heapMb, record } from './measure';
import { messages } from './replies';

const CONVERSATIONS = 200;
const SCRIPTS = 50;
const FIRST = 10;
const MESSAGES = 40;
/** The browser takes a while to hand back what a closed worker held. */
const REST_MS = 10_000;

test('Visit 200 conversations and run 50 scripts', async ({ easel, model, page }) => {
  test.info().skip(process.platform !== 'linux', 'It reads the memory of processes from /proc.');
  await callTools(easel, model, openCanvas('sum.py', 'print("Total", sum(list(range(1_000_000))))'));
  await easel.saved();
  const withScript = page.url();
  const texts = messages(CONVERSATIONS * MESSAGES);
  await seedConversations(
    page,
    Array.from({ length: CONVERSATIONS }, (_, at) => ({
      title: `Chat ${at}.`,
      history: texts.slice(at * MESSAGES, (at + 1) * MESSAGES),
    })),
  );

  // Waits give booleans, since a handle to an element would keep its whole conversation alive.
  async function visit(at: number) {
    await page.goto(`./#/c/seed${at}`);
    await page.waitForFunction((text) => document.body.textContent.includes(text), `About Chat ${at}.`);
  }

  const spareIsReady = () =>
    page.waitForFunction(() => performance.getEntriesByName('python-spare-ready').length > 0, null, START);

  async function runScript() {
    await page.evaluate(() => performance.clearMarks());
    await easel.editor.press('ControlOrMeta+Enter');
    // The next spare starts once the run has ended.
    await spareIsReady();
    await page.waitForFunction(() =>
      document.querySelector('[role=log]')?.textContent.includes('Total 4999'),
    );
  }

  let visited = 0;
  let run = 0;
  async function memoryAfter(conversations: number, scripts: number) {
    while (visited < conversations) await visit(visited++);
    await page.evaluate(() => performance.clearMarks());
    await page.goto(withScript);
    await spareIsReady();
    for (; run < scripts; run++) await runScript();
    await page.requestGC();
    await sleep(REST_MS);
    return { all: await browserMemoryMb(page), heap: await heapMb(page) };
  }

  const early = await memoryAfter(FIRST, FIRST);
  const late = await memoryAfter(CONVERSATIONS, SCRIPTS);
  record('All processes after 10 of each', early.all, 'MB');
  record('All processes at the end', late.all, 'MB');
  record('The end against 10 of each', late.all / early.all, '×', { atMost: 1.2 });
  record('Growth of the page’s heap', late.heap - early.heap, 'MB');
});
