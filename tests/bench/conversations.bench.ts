import type { Page } from '@playwright/test';
import { Easel, test } from '../support/browser/easel';
import { seedConversations } from '../support/browser/seed';
import { measure, medians, record, settle } from './measure';
import { conversationOf, openSeeded } from './seeded';

const ROUNDS = 5;
const TYPED = 'the quick brown fox jumps over the lazy dog';

async function seed(page: Page) {
  await seedConversations(page, [200, 2000, 20_000].map(conversationOf));
  await page.locator('a[href="#/c/seed2"]').waitFor();
}

async function leave(page: Page) {
  await page.goto('./#/');
  await page.waitForFunction(() => !document.querySelector('article'));
  await settle(page);
}

/** The conversation is read from disk again, but the app's code is loaded already. */
async function reopen(page: Page, id: string) {
  await leave(page);
  return openSeeded(page, id);
}

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

test('Open a long conversation', async ({ page }) => {
  await seed(page);
  await reopen(page, 'seed0');
  const [short, long, longest] = await medians(
    ROUNDS,
    ...['seed0', 'seed1', 'seed2'].map((id) => () => reopen(page, id)),
  );
  record('200 messages', short, 'ms');
  record('2,000 against 200', long / short, '×', { atMost: 2 });
  record('20,000 against 200', longest / short, '×', { atMost: 6 });
});

test('Type a message', async ({ page }) => {
  const { composer } = new Easel(page);
  const keystroke = (go: () => Promise<unknown>) => async () => {
    await go();
    await composer.fill('');
    await settle(page);
    const { mainThreadMs } = await measure(page, () => page.keyboard.type(TYPED, { delay: 50 }));
    return mainThreadMs / TYPED.length;
  };
  await seed(page);
  const [empty, long] = await medians(
    ROUNDS,
    keystroke(() => leave(page)),
    keystroke(() => reopen(page, 'seed1')),
  );
  record('A key in an empty conversation, main thread', empty, 'ms');
  record('With 2,000 messages, against none', long / empty, '×', { atMost: 1.25 });
});

test('Export and branch', async ({ page }) => {
  const easel = new Easel(page);
  await seed(page);
  const exportAs = (format: string) => async (id: string) => {
    await reopen(page, id);
    await easel.menu('Export transcript');
    await page.getByRole('radio', { name: format }).click();
    return timed(() =>
      Promise.all([
        page.waitForEvent('download', { timeout: 200_000 }),
        page.getByRole('dialog').getByRole('button', { name: 'Download' }).click(),
      ]),
    );
  };
  const branch = async (id: string) => {
    await reopen(page, id);
    const button = easel.replies
      .filter({ hasText: 'Noted.' })
      .getByRole('button', { name: 'Branch from here' });
    await button.hover();
    return timed(async () => {
      await button.click();
      await page.getByText('Branched from').waitFor();
      await easel.saved();
    });
  };
  for (const [name, work] of Object.entries({
    'Export as Markdown': exportAs('Markdown'),
    'Export as HTML': exportAs('HTML'),
    Branch: branch,
  })) {
    await work('seed0');
    const shorter = await work('seed1');
    record(`${name}, 2,000 messages`, shorter, 'ms');
    record(`${name}, 20,000 against 2,000`, (await work('seed2')) / shorter, '×', { atMost: 12 });
  }
});
