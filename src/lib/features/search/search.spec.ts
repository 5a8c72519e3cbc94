import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { Easel, expect, test } from '../../../../tests/support/browser/easel';
import { seedConversations } from '../../../../tests/support/browser/seed';
import { sidebarOf } from '../../../../tests/support/browser/sidebar';

const filler = (count: number) => Array.from({ length: count }, (_, at) => `Day ${at} was quiet.`);
const LONG_REPLY = [...filler(60), 'We met a **walrus** in Tromsø.', ...filler(60)].join('\n\n');
const SEEDS = [
  {
    title: 'Voyage',
    tags: ['travel'],
    history: [`${filler(30).join('\n')}\nA folded walrus.`, ...filler(100), LONG_REPLY, ...filler(200)],
  },
  { title: 'Zoo', archived: true, history: ['What does a walrus eat?', '東京の水族館 feeds them clams.'] },
];

async function search(page: Page, text: string) {
  await page.getByRole('button', { name: 'Search', exact: true }).click();
  await page.getByRole('combobox').fill(text);
}

/** The line that holds Find's present match, if the match is in sight. */
function currentMatch(page: Page) {
  return page.evaluate(() => {
    const [range] = (CSS.highlights.get('found-current') ?? []) as Iterable<Range>;
    if (!range) return undefined;
    const { x, y, height } = range.getBoundingClientRect();
    const line = range.startContainer.parentElement!.closest('p');
    return line?.contains(document.elementFromPoint(x + 2, y + height / 2)) ? line.textContent : undefined;
  });
}

function indexedText(page: Page) {
  return page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await done(indexedDB.open('easel-search'));
    const rows = ['pages', 'segments'].map((name) => done(db.transaction(name).objectStore(name).getAll()));
    return JSON.stringify(await Promise.all(rows).finally(() => db.close()));
  });
}

test('search filters, jumps to a message, hands over to Find, and forgets what is deleted', async ({
  page,
}) => {
  await seedConversations(page, SEEDS);
  const easel = new Easel(page);
  const results = page.getByRole('option');

  await search(page, 'WALR');
  await expect(results.locator('mark')).toHaveText(['walr', 'walr', 'walr']);
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await easel.button('Archive: Archived or not').click();
  await page.getByRole('menuitemradio', { name: 'Only archived' }).click();
  await expect(results).toHaveText([/Zoo\s+What does a walrus eat/]);
  await expect(page.getByRole('combobox')).toBeFocused();
  await page.getByRole('combobox').fill('水族');
  await expect(results.locator('mark')).toHaveText(['水族']);
  await page.keyboard.press('Escape');

  await search(page, '"in tromso"');
  await expect(results).toHaveText([/Voyage/]);
  await page.keyboard.press('Enter');
  await expect.poll(() => currentMatch(page)).toBe('We met a walrus in Tromsø.');

  const bar = page.getByRole('search');
  await page.keyboard.press('Control+f');
  await expect(bar.getByRole('textbox')).toBeFocused();
  await page.keyboard.type('walrus');
  await expect(bar.getByRole('status')).toHaveText('2 of 2');
  await page.keyboard.press('Enter');
  await expect(bar.getByRole('status')).toHaveText('1 of 2');
  await expect.poll(() => currentMatch(page)).toContain('A folded walrus.');
  await page.keyboard.press('Escape');
  await expect(bar).toBeHidden();

  await page.reload();
  expect(await indexedText(page)).toContain('tromso');
  await sidebarOf(page).choose('Voyage', 'Delete');
  await sidebarOf(page).answer('Delete');
  await expect.poll(() => indexedText(page)).not.toMatch(/troms/i);
  expect(await indexedText(page)).toContain('clams');
});

test('search reaches another branch and a file', async ({ easel, model, page }) => {
  model.reply('Try a quince.', 'Try a medlar.');
  const chooser = page.waitForEvent('filechooser');
  await easel.button('Attach files').click();
  await (
    await chooser
  ).setFiles({
    name: 'orchard.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('Three damson trees'),
  });
  await expect(page.getByText('orchard.txt')).toBeVisible();
  await easel.ask('Name a fruit');
  await easel.button('Regenerate').click();
  await expect(easel.replies).toContainText('medlar');
  await easel.idle();

  await search(page, 'quince');
  await page.getByRole('option', { name: /quince/ }).click();
  await expect(easel.replies).toContainText('quince');

  await page.getByRole('link', { name: 'New conversation' }).first().click();
  await search(page, 'damson');
  await page.getByRole('option', { name: /orchard.txt/ }).click();
  await expect(page.getByRole('region', { name: 'Canvas pane' })).toContainText('Three damson trees');
});
