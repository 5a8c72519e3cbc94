import { expect, test } from '../support/browser/easel';
import { measure, record, settle } from './measure';

const PARAGRAPHS_PER_PAGE = 5;
const TYPED = 'and so the tide came in over the sand once more ';
const SENTENCE = 'The survey went on along the coast, and each port gave its own account of the tides. ';

/** About 500 words a page. Every other paragraph has the word. */
const article = (pages: number, word: string) =>
  Array.from(
    { length: pages * PARAGRAPHS_PER_PAGE },
    (_, at) => `Part ${at} is a ${at % 2 ? 'plain' : word} one. ${SENTENCE.repeat(6)}\n\n`,
  ).join('');
const call = (name: string, input: object) => ({ toolCalls: [{ name, arguments: [JSON.stringify(input)] }] });

test('A 200-page document with 500 marked changes', async ({ easel, model, page }) => {
  // A failing `expect` snapshots the whole page, which would count as a long task.
  const counts = (changes: number) =>
    page.waitForFunction(
      (wanted) => document.querySelector('[aria-label="Changes by the agent"]')?.textContent.includes(wanted),
      `${changes} changes`,
      { polling: 100, timeout: 60_000 },
    );

  async function editAndType(pages: number) {
    model.reply(call('open_canvas', { filename: `${pages}.md`, content: article(pages, 'short') }), 'Done.');
    await easel.ask('Write it');
    await expect(easel.editor).toContainText('short');
    model.reply(call('edit_canvas', { new_content: article(pages, 'brief') }), 'Done.');
    await easel.composer.fill('Edit it');
    await settle(page);
    const editing = await measure(page, async () => {
      await page.keyboard.press('Enter');
      await counts(Math.ceil((pages * PARAGRAPHS_PER_PAGE) / 2));
    });
    await easel.idle();
    await easel.editor.press('ControlOrMeta+Home');
    await settle(page);
    return { editing, typing: await measure(page, () => page.keyboard.type(TYPED, { delay: 100 })) };
  }

  const short = await editAndType(1);
  const { editing, typing } = await editAndType(200);
  record('A key, main thread', typing.mainThreadMs / TYPED.length, 'ms');
  record('A key, against one page', typing.mainThreadMs / short.typing.mainThreadMs, '×', { atMost: 1.25 });
  record('The edit, longest task', editing.longestTaskMs, 'ms', { atMost: 100 });
});
