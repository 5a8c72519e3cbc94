import { expect, test } from '../support/browser/easel';
import { filesDrawer } from '../support/browser/files';
import { longArticle } from '../support/samples/article';
import { measure, medians, record, settle } from './measure';

const PAGES = 200;
/** One sample can differ from the next by a sixth, which is too near the target for fewer rounds. */
const ROUNDS = 7;
const TYPED = 'and the water rose over the quay ';
const PLACES = { start: 1, middle: PAGES / 2, end: PAGES };

test('A key in a 200-page formatted document', async ({ easel, model, page }) => {
  model.reply('Hello.');
  await easel.ask('Hello');
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'long.md': longArticle(PAGES), 'short.md': longArticle(1) });

  /** The main thread's time for a key in the first paragraph of a page, whose heading is at the top of the screen. */
  async function keyCost(path: string, pageNumber: number) {
    await files.open();
    await files.view(path);
    await expect(easel.button(`${path}, Canvas history`)).toBeVisible();
    await easel.editor.press('ControlOrMeta+f');
    await page.getByRole('textbox', { name: 'Find' }).pressSequentially(`## Station ${pageNumber}`);
    await page.keyboard.press('Enter');
    await page.keyboard.press('Escape');
    await page.keyboard.press('End');
    const heading = easel.editor.getByRole('heading', { name: `## Station ${pageNumber}`, exact: true });
    await heading.evaluate((line) => line.scrollIntoView());
    for (let step = 0; step < 2; step++) await page.keyboard.press('ArrowRight');
    // A footnote has its number once the whole document is parsed.
    await expect(easel.editor.locator('sup', { hasText: `[${pageNumber}]` })).toBeAttached();
    await settle(page);
    const { mainThreadMs } = await measure(page, () => page.keyboard.type(TYPED, { delay: 100 }));
    await expect(easel.editor).toContainText(`${TYPED}Here`);
    await page.keyboard.press('ControlOrMeta+z');
    await easel.saved();
    return mainThreadMs / TYPED.length;
  }

  await keyCost('short.md', 1);
  const [short, ...long] = await medians(
    ROUNDS,
    () => keyCost('short.md', 1),
    ...Object.values(PLACES).map((pageNumber) => () => keyCost('long.md', pageNumber)),
  );
  record('A key in one page, main thread', short, 'ms');
  for (const [index, place] of Object.keys(PLACES).entries())
    record(`A key at the ${place}, against one page`, long[index] / short, '×', { atMost: 1.25 });
});
