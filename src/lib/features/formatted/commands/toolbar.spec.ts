import type { Locator } from '@playwright/test';
import { expect, test } from '../../../../../tests/support/browser/easel';
import { openCanvas } from '../../../../../tests/support/browser/open-canvas';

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
