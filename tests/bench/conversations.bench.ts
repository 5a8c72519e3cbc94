import type { Page } from '@playwright/test';
import { Easel, expect, test } from '../support/easel';
import { seedConversations } from '../support/seed';
import { heapMb, measure, median, record, timeLoad } from './measure';

const ROUNDS = 3;
const REPLY = `Here is **one way** to do it, with \`inline code\` and a list.\n\n- First point\n- Second point\n\n\`\`\`python\nfor row in rows:\n    print(row)\n\`\`\`\n\n${'A sentence of ordinary prose. '.repeat(25)}`;

const conversationOf = (messages: number) => ({
  title: `${messages} messages`,
  history: Array.from({ length: messages - 2 }, (_, at) =>
    at % 2 ? `${at}. ${REPLY}` : `How do I do thing ${at}?`,
  ),
});

async function medianOf(sample: () => Promise<number>) {
  const samples = [];
  for (let round = 0; round < ROUNDS; round++) samples.push(await sample());
  return median(samples);
}

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** From a click in the sidebar until a frame with the messages is painted. */
function timeOpening(page: Page, id: string) {
  return page.evaluate(async (wanted) => {
    const frame = () => new Promise(requestAnimationFrame);
    document.querySelector<HTMLElement>('a[href="#/"]')!.click();
    while (document.querySelector('article')) await frame();
    const start = performance.now();
    document.querySelector<HTMLElement>(`a[href="#/c/${wanted}"]`)!.click();
    while (
      ![...document.querySelectorAll('article')].some(({ textContent }) => textContent.includes('Noted.'))
    )
      await frame();
    await frame();
    return performance.now() - start;
  }, id);
}

test('Long conversations', async ({ page }) => {
  const easel = new Easel(page);
  await seedConversations(page, [200, 2000, 20_000].map(conversationOf));
  await expect(easel.sidebar.getByRole('link')).toHaveCount(3);

  const keystroke = async () => {
    await easel.composer.fill('');
    const text = 'the quick brown fox jumps over the lazy dog';
    return (
      (await measure(page, () => easel.composer.pressSequentially(text, { delay: 30 }))).mainThreadMs /
      text.length
    );
  };
  const emptyKey = await medianOf(keystroke);

  const small = await medianOf(() => timeOpening(page, 'seed0'));
  record('Open 200 messages', small, 'ms');
  record('Heap with 200 messages', await heapMb(page), 'MB');
  record('Open 2,000, against 200', (await medianOf(() => timeOpening(page, 'seed1'))) / small, '×', {
    atMost: 2,
  });
  record('Keystroke with 2,000, against none', (await medianOf(keystroke)) / emptyKey, '×', { atMost: 1.25 });
  record('Open 20,000, against 200', (await medianOf(() => timeOpening(page, 'seed2'))) / small, '×', {
    atMost: 6,
  });

  const exportAs = (format: string) => async (id: string) => {
    await timeOpening(page, id);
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
    await timeOpening(page, id);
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

test('Many conversations', async ({ page }) => {
  await timeLoad(page, './#/', 'textarea');
  const empty = await medianOf(() => timeLoad(page, './#/', 'textarea'));
  await seedConversations(
    page,
    Array.from({ length: 5000 }, (_, at) => ({ title: `Conversation ${at}`, daysAgo: at >> 3 })),
  );
  const full = await medianOf(() => timeLoad(page, './#/', 'nav a[href^="#/c/"]'));
  record('Empty start', empty, 'ms');
  record('Start with 5,000, against empty', full / empty, '×', { atMost: 1.25 });
});
