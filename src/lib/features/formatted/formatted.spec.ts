import type { Locator, Page } from '@playwright/test';
import fc from 'fast-check';
import { expect, test, type Easel } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { downloadedText, openCanvas } from '../../../../tests/support/browser/open-canvas';
import { call, gate } from '../../../../tests/support/servers/model-server';
import { CHART, EVERY_PART, longArticle, markdownPiece } from '../../../../tests/support/samples/article';

const TWO_LINES = 48;

const lineWith = (easel: Easel, text: string | RegExp): Locator =>
  easel.editor.locator('.cm-line', { hasText: text });
const topOf = async (locator: Locator): Promise<number> => (await locator.boundingBox())?.y ?? NaN;
const nextFrame = (page: Page): Promise<unknown> =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

test('a Markdown canvas opens formatted, and shows marks only at the cursor', async ({
  easel,
  model,
  page,
}) => {
  await page.setViewportSize({ width: 1400, height: 1600 });
  const { editor } = easel;
  await openCanvas(easel, model, 'tides.md', EVERY_PART);
  await expect(easel.button('Formatted')).toHaveAttribute('aria-pressed', 'true');
  await expect(editor.getByRole('heading')).toHaveText(['How tides work', 'Kinds of tide']);
  await expect(editor.locator('strong')).toHaveText(['rises', 'ظاهرة', '「月」']);
  await expect(editor.locator('.katex')).toHaveCount(2);
  await expect(editor.locator('.syntax-keyword')).toHaveText(['def', 'return']);
  await expect(editor.getByAltText(/^Diagram/)).toBeVisible();
  await expect(editor).toContainText('twice a day.[1] A gauge costs $5 or $10');
  await expect(lineWith(easel, 'بند')).toHaveCSS('direction', 'rtl');
  await expect(page.locator('.cm-gutters')).toHaveCount(0);
  const isChecked = (text: string): Promise<boolean> =>
    editor.getByText(text).evaluate((element: HTMLElement) => element.spellcheck);
  expect(await Promise.all(['rises', 'level()', '# metres', 'a_b_c'].map(isChecked))).toEqual([
    true,
    false,
    false,
    false,
  ]);

  await editor.getByText('rises').click();
  await expect(editor).toContainText('The sea **rises** and falls');
  await easel.composer.focus();
  await expect(editor).toContainText('The sea rises and falls');

  await editor.getByRole('checkbox').last().check();
  await editor.locator('.math-display').click();
  await page.keyboard.type('+1');
  await expect(editor.locator('.math-display')).toHaveAttribute('data-tex', /r\^2\}\+1$/);
  expect(await downloadedText(easel)).toBe(EVERY_PART.replace('[ ]', '[x]').replace('{r^2}', '{r^2}+1'));

  await expect(editor).toContainText('Heights by month (file not found)');
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'chart.svg': CHART });
  await expect(editor.getByAltText('Heights by month')).toHaveJSProperty('naturalWidth', 240);
  await files.close();
  model.reply(
    call('edit_file', { path: 'chart.svg', edits: [{ old_text: '240', new_text: '300' }] }),
    'Done.',
  );
  await easel.ask('Widen it');
  await expect(editor.getByAltText('Heights by month')).toHaveJSProperty('naturalWidth', 300);
});

test('links are followed by mouse, keyboard and button, and no remote picture is fetched', async ({
  easel,
  model,
  page,
  site,
}) => {
  const { editor } = easel;
  const requests: string[] = [];
  page.on('request', (request) => void requests.push(request.url()));
  await openCanvas(easel, model, 'other notes.md', 'Elsewhere.');
  const text = `[web](${site.url}robots.txt) [bad](javascript:alert(1)) ![far](${site.url}far.png) [down](#the-end) note[^n]\n\n[file](other notes.md)\n\n## The end\n\n[^n]: Noted.`;
  await openCanvas(easel, model, 'links.md', text);
  await expect(editor.locator('a')).toHaveText(['web', 'far', 'down', 'file']);

  const popup = page.context().waitForEvent('page');
  await editor.getByText('web').click({ modifiers: ['ControlOrMeta'] });
  expect(await (await popup).evaluate(() => [location.pathname, opener])).toEqual(['/robots.txt', null]);
  await page.bringToFront();

  await editor.getByText('down').click();
  await page.keyboard.press('Alt+Enter');
  await expect(editor).toContainText('## The end');
  await editor.getByText('[1]').click();
  await easel.button('Go to footnote').click();
  await expect(editor).toContainText('[^n]: Noted.');
  await editor.getByText('file').click();
  await easel.button('Open link').click();
  await expect(editor).toHaveText('Elsewhere.');
  expect(requests.filter((url) => url.includes('far.png'))).toEqual([]);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test('a tap puts the cursor in a link, which can then be opened, and ticks a task', async ({
    easel,
    page,
  }) => {
    const files = filesDrawer(page);
    await files.open();
    await files.upload({ 'a.md': '# Top\n\n- [ ] Read [the other](b.md)', 'b.md': 'Elsewhere.' });
    await files.view('a.md');
    for (const mode of ['Formatted', 'Source', 'Preview'])
      await expect(easel.button(mode)).toBeInViewport({ ratio: 1 });
    await easel.editor.getByRole('checkbox').tap();
    await expect(easel.editor.getByRole('checkbox')).toBeChecked();
    await expect(easel.editor).not.toBeFocused();
    await easel.editor.getByText('the other').tap();
    await easel.button('Open link').tap();
    await expect(easel.editor).toHaveText('Elsewhere.');
  });
});

test('typing continues lists, closes no quotes, and takes text from an input method', async ({
  easel,
  model,
  page,
}) => {
  await openCanvas(easel, model, 'a.md', '# T');
  await easel.editor.press('ControlOrMeta+End');
  await page.keyboard.type('\n\n"It\'s (so\n- one\n');
  await page.keyboard.press('Tab');
  await page.keyboard.type('two\n\n\n**b** $x$\n\n- ');
  const devtools = await page.context().newCDPSession(page);
  async function compose(steps: string[], text: string): Promise<void> {
    for (const step of steps) {
      await devtools.send('Input.imeSetComposition', {
        text: step,
        selectionStart: step.length,
        selectionEnd: step.length,
      });
      await nextFrame(page);
    }
    await devtools.send('Input.insertText', { text });
  }
  await compose(['n', 'に', 'にほ', 'にほん'], '日本');
  await page.keyboard.type('**');
  await compose(['ㅎ', '하', '한'], '한');
  await page.keyboard.type('**');
  await compose(['g', 'ご'], '語');
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ControlOrMeta+b');
  await compose(['z', 'zh', 'zhong'], '中');
  await test.step('over a selection that holds one mark of a pair', async () => {
    await page.keyboard.press('ControlOrMeta+End');
    for (let step = 0; step < '한**語'.length; step++) await page.keyboard.press('Shift+ArrowLeft');
    await compose(['m', 'も', 'もじ'], '文字');
  });
  expect(await downloadedText(easel)).toBe(
    '# T\n**中**\n"It\'s (so\n- one\n  - two\n\n**b** $x$\n\n- 日本**文字**',
  );
});

test('arrow keys, dragging and Find enter and cross widgets', async ({ easel, model, page }) => {
  const { editor } = easel;
  const text = 'Above **this**\n\n$$\nalpha\n$$\n\n---\n\n- Item $beta$\n\n[Below](https://a.test/gamma) it';
  await openCanvas(easel, model, 'a.md', text);
  await editor.press('ControlOrMeta+Home');
  for (const source of [
    'Above',
    'alpha',
    'alpha',
    'alpha',
    'Item',
    '---',
    'Item',
    '- Item',
    'Item',
    'gamma',
  ]) {
    await page.keyboard.press('ArrowDown');
    await expect(editor).toContainText(source);
  }
  for (let line = 0; line < 10; line++) await page.keyboard.press('ArrowUp');
  await page.keyboard.type('>');
  expect(await downloadedText(easel)).toBe(`>${text}`);
  await page.keyboard.press('Backspace');

  const below = await topOf(lineWith(easel, 'Below'));
  await lineWith(easel, 'Above').hover({ position: { x: 1, y: 8 } });
  await page.mouse.down();
  await editor.locator('.math-display').hover();
  expect(await topOf(lineWith(easel, 'Below'))).toBe(below);
  await lineWith(easel, 'Item').hover({ position: { x: 400, y: 8 } });
  await page.mouse.up();
  await page.keyboard.type('gone');
  await expect(editor).toHaveText('goneBelow it');
  await page.keyboard.press('ControlOrMeta+z');

  await page.keyboard.press('ControlOrMeta+f');
  await page.getByRole('textbox', { name: 'Find' }).pressSequentially('gamma');
  await page.keyboard.press('Enter');
  await expect(editor.locator('.cm-searchMatch-selected')).toHaveText('gamma');
});

test('Source shares the undo history and the reading position, and is remembered', async ({
  easel,
  model,
  page,
}) => {
  const { editor } = easel;
  await openCanvas(easel, model, 'long.md', longArticle(30));
  await editor.press('ControlOrMeta+f');
  await page.getByRole('textbox', { name: 'Find' }).pressSequentially('Station 20');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await page.keyboard.type('Harbour');
  const heading = lineWith(easel, 'Harbour').filter({ hasNotText: 'gauge' });
  await heading.evaluate((line) => line.scrollIntoView());
  await nextFrame(page);
  const top = await topOf(heading);
  for (const mode of ['Source', 'Formatted', 'Source']) {
    await easel.button(mode).click();
    await expect(page.locator('.cm-lineNumbers')).toHaveCount(mode === 'Source' ? 1 : 0);
    await expect.poll(async () => Math.abs((await topOf(heading)) - top)).toBeLessThan(TWO_LINES);
  }
  await editor.press('ControlOrMeta+z');
  await expect(editor).toContainText('## Station 20');

  await easel.saved();
  await page.reload();
  await expect(easel.button('Source')).toHaveAttribute('aria-pressed', 'true');
  await expect(editor).toContainText('## Station 1');
});

test('scrolling up through pictures and formulas that are drawn late moves the text evenly', async ({
  easel,
  page,
}) => {
  const files = filesDrawer(page);
  await files.open();
  await files.upload({
    'chart.svg': CHART,
    'long.md': longArticle(12).replaceAll('\n## ', '\n![Chart](chart.svg)\n\n## '),
  });
  await files.view('long.md');
  await easel.editor.press('ControlOrMeta+End');
  await expect(easel.editor.locator('.katex').last()).toBeAttached();
  await expect(easel.editor.getByText('datum of station 12')).toBeInViewport();
  const jumps = await easel.editor.evaluate(async (content) => {
    const scroller = content.parentElement as HTMLElement;
    // An observer reports after a frame's layout, so it sees what is painted.
    const drawn = (): Promise<void> =>
      new Promise((resolve) => {
        const observer = new ResizeObserver(() => resolve(observer.disconnect()));
        requestAnimationFrame(() => observer.observe(scroller));
      });
    const headings = (): Map<string, number> =>
      new Map(
        [...content.querySelectorAll('[role=heading]')].map((each) => [
          each.textContent,
          each.getBoundingClientRect().top,
        ]),
      );
    const found: number[] = [];
    for (let step = 0; step < 30; step++) {
      const edge = scroller.getBoundingClientRect().top;
      const [name, top = NaN] = [...headings()].find(([, each]) => each > edge) ?? [];
      scroller.scrollTop -= 150;
      for (let count = 0; count < 3; count++) await drawn();
      const now = name === undefined ? undefined : headings().get(name);
      if (now !== undefined) found.push(Math.abs(now - top - 150));
    }
    return found;
  });
  expect(jumps.length).toBeGreaterThan(10);
  expect(jumps.filter((pixels) => pixels > 2)).toEqual([]);
});

test('only the start of a very long line is ever put on the page', async ({ easel, page }) => {
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'line.md': 'word '.repeat(200_000) });
  const removed = await page.evaluateHandle(() => {
    const count = { characters: 0 };
    new MutationObserver((records) => {
      for (const { removedNodes, oldValue } of records) {
        count.characters += oldValue?.length ?? 0;
        for (const node of removedNodes) count.characters += node.textContent?.length ?? 0;
      }
    }).observe(document.body, { subtree: true, childList: true, characterDataOldValue: true });
    return count;
  });
  await files.view('line.md');
  await expect(easel.editor).toContainText('word');
  await nextFrame(page);
  const { characters } = await removed.jsonValue();
  expect(characters + (await easel.editor.innerText()).length).toBeLessThan(200_000);
});

test('what the agent streams is formatted', async ({ easel, model, page }) => {
  const hold = gate();
  model.reply(
    {
      toolCalls: [
        {
          name: 'open_canvas',
          arguments: ['{"filename":"a.md","content":"# Tides\\n\\nThe **sea** ', hold, 'rises."}'],
        },
      ],
    },
    'Done.',
  );
  await easel.send('Write');
  const draft = page.getByRole('textbox', { name: 'Draft' });
  await expect(draft.getByRole('heading')).toHaveText('Tides');
  await expect(draft.locator('strong')).toHaveText('sea');
  hold.release();
  await expect(easel.editor).toHaveText('TidesThe sea rises.');
});

test('viewing changes no byte', async ({ easel, page }) => {
  const pieces = fc.array(markdownPiece, { minLength: 60, maxLength: 80 }).map((each) => each.join(''));
  const texts = fc.sample(pieces, { seed: 1, numRuns: 4 }).map((text, index) => {
    const marked = index % 2 ? `\ufeff${text}` : text;
    return index < 2 ? marked : (marked + EVERY_PART).replace(/\r\n?|\n/g, '\r\n');
  });
  const moves = fc.constantFrom(
    'ArrowDown',
    'ArrowRight',
    'End',
    'Home',
    'Shift+ArrowDown',
    'PageDown',
    'ArrowUp',
  );
  const files = filesDrawer(page);
  await easel.ask('Hello');
  await files.open();
  await files.upload(Object.fromEntries(texts.map((text, index) => [`${index}.md`, text])));
  for (const [index, text] of texts.entries()) {
    await files.open();
    await files.view(`${index}.md`);
    await expect(easel.button(`${index}.md, Canvas history`)).toBeVisible();
    await easel.editor.press('ControlOrMeta+Home');
    for (const key of fc.sample(moves, { seed: index, numRuns: 25 })) await page.keyboard.press(key);
    for (const mode of ['Source', 'Preview', 'Formatted']) await easel.button(mode).click();
    expect(await downloadedText(easel)).toBe(text);
    await expect(files.canvas.getByText('Revision 1')).toBeVisible();
  }
});
