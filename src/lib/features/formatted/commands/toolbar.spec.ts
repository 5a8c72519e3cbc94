import type { Locator } from '@playwright/test';
import { expect, test } from '../../../../../tests/support/browser/easel';
import { downloadedText, openCanvas } from '../../../../../tests/support/browser/open-canvas';

const CODE = Array.from({ length: 80 }, (_, line) => `const value${line} = ${line};`).join('\n');

async function edges(locator: Locator): Promise<{ top: number; bottom: number }> {
  const box = await locator.boundingBox();
  if (!box) throw new Error('It is not on the page.');
  return { top: box.y, bottom: box.y + box.height };
}

test('the toolbar waits for a drag to end, keeps clear of the selection, and takes the keyboard', async ({
  easel,
  model,
  page,
}) => {
  await openCanvas(easel, model, 'a.js', CODE);
  const toolbar = page.getByRole('toolbar', { name: 'Selection' });
  const line = easel.editor.locator('.cm-line').nth(5);

  await line.hover({ position: { x: 10, y: 10 } });
  await page.mouse.down();
  await line.hover({ position: { x: 90, y: 10 } });
  await expect(page.locator('.cm-selectionBackground')).toBeVisible();
  await expect(toolbar).toBeHidden();
  await page.mouse.up();
  await expect(toolbar).toBeVisible();
  expect((await edges(toolbar)).bottom).toBeLessThanOrEqual((await edges(line)).top);
  await expect(easel.button('Bold')).toHaveCount(0);

  await page.keyboard.press('Alt+F10');
  await expect(toolbar.getByRole('button').first()).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(easel.editor).toBeFocused();

  await easel.composer.focus();
  await expect(toolbar).toBeHidden();

  await easel.editor.press('ControlOrMeta+a');
  const scroller = page.locator('.cm-scroller');
  await expect
    .poll(async () => (await edges(toolbar)).top - (await edges(scroller)).bottom)
    .toBeGreaterThan(0);
  await expect(easel.button('Ask about selection')).toBeVisible();
});

test('Markdown is formatted by buttons and keys, each in one undo step, also as source', async ({
  easel,
  model,
  page,
}) => {
  await openCanvas(easel, model, 'a.md', 'One two');
  const { keyboard } = page;
  await expect(page.getByText('2 words', { exact: true })).toBeVisible();
  await easel.editor.press('ControlOrMeta+End');
  await keyboard.type(' three');
  await keyboard.press('ControlOrMeta+Shift+ArrowLeft');
  await expect(page.getByText('1 of 3 words')).toBeVisible();
  await easel.button('Bold').click();
  await expect(easel.button('Bold')).toHaveAttribute('aria-pressed', 'true');
  await keyboard.press('ControlOrMeta+i');
  await keyboard.press('ControlOrMeta+z');
  await expect(easel.button('Italic')).toHaveAttribute('aria-pressed', 'false');

  await keyboard.press('ControlOrMeta+k');
  await page.getByLabel('Address').fill('javascript:alert(1)');
  await keyboard.press('Enter');
  await expect(page.getByText('A link can lead to')).toBeVisible();
  await page.getByLabel('Address').fill('example.com');
  await keyboard.press('Enter');
  await expect(easel.editor).toBeFocused();
  await keyboard.type('!');
  await keyboard.press('Shift+Home');
  await easel.button('Turn into: Paragraph').click();
  await page.getByRole('menuitemradio', { name: 'Heading 2' }).click();
  expect(await downloadedText(easel)).toBe('## One two **[three](https://example.com)!**');

  await page.getByText('Source', { exact: true }).click();
  await easel.editor.press('ControlOrMeta+End');
  await keyboard.press('Enter');
  await keyboard.press('ControlOrMeta+Shift+7');
  await keyboard.type('a\nb');
  await keyboard.press('Tab');
  await easel.button('Insert').click();
  await page.getByRole('menuitem', { name: 'Footnote' }).click();
  await keyboard.type('Note');
  expect(await downloadedText(easel)).toMatch(/\n1\. a\n {3}1\. b\[\^1\]\n\n\[\^1\]: Note$/);

  await keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused();
});

test('the outline jumps to a heading, and shows where you are', async ({ easel, model }) => {
  const parts = Array.from({ length: 40 }, (_, part) => `## Part ${part}\n\n${'Words. '.repeat(200)}`);
  await openCanvas(easel, model, 'a.md', parts.join('\n\n'));
  await easel.button('Outline').click();
  await expect(easel.button('Part 0')).toHaveAttribute('aria-current', 'location');
  await easel.button('Part 30').click();
  await expect(easel.editor.getByRole('heading', { name: 'Part 30' })).toBeInViewport();
  await easel.button('Outline').click();
  await expect(easel.button('Part 30')).toBeFocused();
});
