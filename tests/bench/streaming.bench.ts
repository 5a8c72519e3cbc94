import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { test, type Easel } from '../support/browser/easel';
import { startSite } from '../support/servers/app-server';
import { MODEL, type ModelServer } from '../support/servers/model-server';
import { measure, record } from './measure';
import { paced } from './pace';
import { LAST_WORD, REPLIES } from './replies';

const FLOOR = fileURLToPath(new URL('floor', import.meta.url));
const SHORT = 4000;
const LONG = 40_000;

/** Nothing polls the page until the server has sent everything, since polling is main-thread time too. */
async function stream(
  page: Page,
  model: ModelServer,
  text: string,
  ask: () => Promise<unknown>,
  ended?: () => Promise<unknown>,
) {
  const reply = paced(text);
  model.reply({ text: reply.text });
  // The browser looks for what is under the pointer after every change, so it rests over the reply on both pages.
  await page.mouse.move(800, 300);
  return measure(page, async () => {
    await ask();
    await reply.sent;
    await page.waitForFunction((word) => document.body.textContent.includes(word), LAST_WORD);
    await ended?.();
  });
}

async function onFloor(page: Page, model: ModelServer, text: string) {
  const site = await startSite({ root: FLOOR });
  await page.goto(site.url);
  const cost = await stream(page, model, text, () => page.evaluate(`void ask('${model.url}', '${MODEL}')`));
  await site.stop();
  return cost;
}

async function inEasel(easel: Easel, model: ModelServer, text: string) {
  await easel.page.goto('./#/');
  await easel.replies.waitFor({ state: 'detached' });
  await easel.composer.fill('Write');
  return stream(
    easel.page,
    model,
    text,
    () => easel.page.keyboard.press('Enter'),
    // A failing `expect` snapshots the whole page, which would count as its work.
    () =>
      easel.page.waitForFunction(() => document.querySelector('[aria-label=Transcript][aria-busy=false]')),
  );
}

for (const [kind, replyOf] of Object.entries(REPLIES)) {
  test(`Stream ${kind}`, async ({ page, easel, model }) => {
    const first = await inEasel(easel, model, replyOf(SHORT));
    const short = await inEasel(easel, model, replyOf(SHORT));
    const long = await inEasel(easel, model, replyOf(LONG));
    const floor = await onFloor(page, model, replyOf(LONG));

    record('First reply, with code to load, longest task', first.longestTaskMs, 'ms');
    record('4,000 characters, main thread', short.mainThreadMs, 'ms');
    record('40,000 characters, main thread', long.mainThreadMs, 'ms');
    record('The same on the floor page', floor.mainThreadMs, 'ms');
    record('40,000 against the floor', long.mainThreadMs / floor.mainThreadMs, '×', { atMost: 1.25 });
    record('40,000 against 4,000', long.mainThreadMs / short.mainThreadMs, '×', { atMost: 12 });
    record('Paints', long.paintsPerSecond, 'a second', { atLeast: 20 });
    record('Longest task', long.longestTaskMs, 'ms', { atMost: 50 });
  });
}
