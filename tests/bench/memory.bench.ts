import { setTimeout as sleep } from 'node:timers/promises';
import { callTools, openCanvas, test } from '../support/browser/scripts';
import { seedConversations } from '../support/browser/seed';
import { browserMemoryMb, heapMb, record } from './measure';
import { messages } from './replies';
import { spareIsReady, timeRun } from './running';

const CONVERSATIONS = 200;
const SCRIPTS = 50;
const FIRST = 10;
const MESSAGES = 40;
/** The browser takes a while to hand back what a closed worker held. */
const REST_MS = 10_000;

test('Visit 200 conversations and run 50 scripts', async ({ easel, model, page }) => {
  test.info().skip(process.platform !== 'linux', 'It reads the memory of processes from /proc.');
  async function conversationWith(filename: string, code: string) {
    await page.goto('./#/');
    await easel.replies.waitFor({ state: 'detached' });
    await callTools(easel, model, openCanvas(filename, code));
    await easel.saved();
    return page.url();
  }
  const withBash = await conversationWith('count.sh', 'seq 1000 | wc -l');
  const withPython = await conversationWith('sum.py', 'print(sum(list(range(1_000_000))))');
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

  async function runBash(times: number) {
    await page.goto(withBash);
    await page.waitForFunction(() => document.querySelector('.cm-content')?.textContent.includes('seq'));
    for (let run = 0; run < times; run++) await timeRun(page);
  }

  async function runPython(times: number) {
    const thenSpare = async (work: () => Promise<unknown>) => {
      await page.evaluate(() => performance.clearMarks());
      await work();
      await spareIsReady(page);
    };
    await thenSpare(() => page.goto(withPython));
    for (let run = 0; run < times; run++) await thenSpare(() => timeRun(page));
  }

  let visited = 0;
  async function memoryAfter(conversations: number, scripts: number) {
    for (let count = 0; count < conversations; count++) await visit(visited++);
    await runBash(scripts / 2);
    await runPython(scripts / 2);
    await page.requestGC();
    await sleep(REST_MS);
    return { all: await browserMemoryMb(page), heap: await heapMb(page) };
  }

  const early = await memoryAfter(FIRST, FIRST);
  const late = await memoryAfter(CONVERSATIONS - FIRST, SCRIPTS - FIRST);
  record('All processes after 10 of each', early.all, 'MB');
  record('All processes at the end', late.all, 'MB');
  record('The end against 10 of each', late.all / early.all, '×', { atMost: 1.2 });
  record('Growth of the page’s heap', late.heap - early.heap, 'MB');
});
