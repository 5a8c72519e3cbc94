import type { Page } from '@playwright/test';
import { expect, test } from '../../../../../tests/support/browser/easel';
import { downloadedText, openCanvas } from '../../../../../tests/support/browser/open-canvas';

const TABLE =
  '| Name   | Note |  Price |\n|--------|------|-------:|\n| Apple  | **red** |   1.20 |\n|Pear||3|';
const cell = (page: Page, row: number, column: number) =>
  page.locator('.cm-table').getByRole('row').nth(row).locator('.cm-table-cell').nth(column);

async function compose(page: Page, ...drafts: string[]): Promise<void> {
  const input = await page.context().newCDPSession(page);
  for (const text of drafts)
    await input.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
}

test('a table is edited cell by cell, and only those cells change', async ({ easel, model, page }) => {
  await openCanvas(easel, model, 'a.md', `Above\n\n${TABLE}\n\nBelow`);
  const { keyboard } = page;
  await expect(easel.editor.getByRole('columnheader')).toHaveText(['Name', 'Note', 'Price']);
  await expect(cell(page, 1, 1).locator('strong')).toHaveText('red');

  await test.step('arrows pass through it', async () => {
    await easel.editor.press('ControlOrMeta+Home');
    for (let line = 0; line < 6; line++) await keyboard.press('ArrowDown');
    await keyboard.press('Home');
    await keyboard.type('1');
    for (let key = 0; key < 7; key++) await keyboard.press('ArrowLeft');
    await keyboard.type('!');
    await expect(cell(page, 2, 0)).toHaveText('Pea!r');
    await keyboard.press('Backspace');
  });

  await cell(page, 1, 0).click({ position: { x: 80, y: 12 } });
  await keyboard.type(' pie|');
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  await test.step('an input method composes in an empty cell', async () => {
    await compose(page, 'な', 'なし');
    await expect(cell(page, 2, 1)).toHaveText('なし');
    await keyboard.insertText('梨');
  });
  await keyboard.press('Tab');
  await keyboard.press('Tab');
  await keyboard.type('Fig');
  expect(await downloadedText(easel)).toBe(
    `Above\n\n${TABLE.replace('Apple', 'Apple pie\\|').replace('||', '|梨|')}\n| Fig |  |  |\n\n1Below`,
  );

  await test.step('the menu changes its shape, one undo step at a time', async () => {
    await easel.button('Table').click();
    await page.getByRole('menuitem', { name: 'Add column after' }).click();
    await expect(easel.editor.getByRole('columnheader')).toHaveText(['Name', '', 'Note', 'Price']);
    await keyboard.press('ControlOrMeta+z');
    await expect(easel.editor.getByRole('columnheader')).toHaveCount(3);
    await expect(cell(page, 3, 0)).toHaveText('Fig');
  });

  await test.step('the agent’s change is marked in its cell, and reverted there', async () => {
    model.reply(
      {
        toolCalls: [{ name: 'edit_canvas', arguments: { edits: [{ old_text: 'Pear', new_text: 'Plum' }] } }],
      },
      'Done.',
    );
    await easel.ask('Make it a plum');
    await cell(page, 2, 0).getByRole('button', { name: 'Revert' }).click();
    await expect(cell(page, 2, 0)).toHaveText('Pear');
  });

  await test.step('an input method starts a paragraph on the line under it', async () => {
    await cell(page, 3, 0).click();
    await keyboard.press('ArrowDown');
    await compose(page, 'な', 'なし');
    await keyboard.insertText('梨');
    expect(await downloadedText(easel)).toMatch(/\|\n\n梨\n1Below$/);
  });

  await test.step('the cursor stays in its cell while a second tab adds a row', async () => {
    await cell(page, 3, 2).click();
    await easel.saved();
    const other = await easel.newTab();
    await cell(other.page, 0, 0).click();
    await other.button('Table').click();
    await other.page.getByRole('menuitem', { name: 'Add row below' }).click();
    await other.page.keyboard.type('Kiwi');
    await page.bringToFront();
    await expect(cell(page, 1, 0)).toHaveText('Kiwi');
    await keyboard.type('9');
    await expect(cell(page, 4, 2)).toHaveText('9');
  });
});

test('a wide table scrolls by itself, a long one draws only what is seen, and Hebrew runs right to left', async ({
  easel,
  model,
  page,
}) => {
  const row = `|${' something |'.repeat(14)}\n`;
  const hebrew = '| שם | עיר |\n|---|---|\n| דנה | חיפה |';
  await openCanvas(easel, model, 'a.md', `${hebrew}\n\n${row}|${'-|'.repeat(14)}\n${row.repeat(1000)}`);
  const left = async (column: number) => (await cell(page, 1, column).boundingBox())!.x;
  expect(await left(0)).toBeGreaterThan(await left(1));
  await cell(page, 1, 0).click();
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('ב');
  await expect(cell(page, 1, 1)).toHaveText('בחיפה');

  await page.keyboard.press('ControlOrMeta+End');
  await expect(page.locator('.cm-table')).toHaveCount(1);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('!');
  await expect(easel.editor.getByText('something!')).toBeInViewport();
  expect(await page.locator('.cm-table-row').count()).toBeLessThan(200);
  expect(await page.locator('.cm-scroller').evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
});

test('a click where a short row lacks a cell adds that cell', async ({ easel, model, page }) => {
  await openCanvas(easel, model, 'a.md', `${TABLE}\n| Fig |`);
  const [column, row] = [await cell(page, 0, 2).boundingBox(), await cell(page, 3, 0).boundingBox()];
  await page.mouse.click((column?.x ?? NaN) + 20, (row?.y ?? NaN) + 12);
  await page.keyboard.type('4');
  expect(await downloadedText(easel)).toBe(`${TABLE}\n| Fig |  | 4 |`);
});

test('a cell of a table that is too wide for the pane starts on its first line', async ({
  easel,
  model,
  page,
}) => {
  const row = (text: string) => `|${` ${text} |`.repeat(9)}\n`;
  await openCanvas(easel, model, 'a.md', `Above\n\n${row('A')}${row('-')}${row('Volkswagen')}${row('x')}`);
  const height = async (at: number) => (await cell(page, at, 0).boundingBox())!.height;
  expect(await height(1)).toBeCloseTo(await height(2), -1);
});
