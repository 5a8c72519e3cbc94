import type { Locator } from '@playwright/test';
import { expect, test } from '../../../../tests/support/browser/easel';
import { downloadedText, openCanvas } from '../../../../tests/support/browser/open-canvas';

const TEXT = `## Why it matters

It rises **twice daily** here.

See [old tables](https://example.com) too.

| Port | Note |
| - | - |
| Hull | Very muddy |

1. a`;

test('further clicks select what the first was on, though its marks have appeared', async ({
  easel,
  model,
  page,
}) => {
  await openCanvas(easel, model, 'a.md', TEXT);
  const { editor } = easel;
  const { mouse, keyboard } = page;
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));

  async function replace(target: Locator, clicks: number, shown: string, typed: string): Promise<void> {
    const { x, y, height } = await target.evaluate((element) => {
      const range = new Range();
      range.selectNodeContents(element);
      return range.getBoundingClientRect().toJSON() as DOMRect;
    });
    await mouse.click(x + 6, y + height / 2);
    await expect(editor).toContainText(shown);
    for (let clickCount = 2; clickCount <= clicks; clickCount++) {
      await mouse.down({ clickCount });
      await mouse.up({ clickCount });
    }
    await keyboard.type(typed);
  }
  await replace(editor.locator('strong'), 2, '**twice', 'once');
  await replace(editor.getByRole('heading'), 2, '## Why', 'How');
  await replace(editor.getByText('old tables'), 2, '[old', 'new');
  await replace(editor.getByText('Very muddy'), 3, 'Very', 'Wet');
  await keyboard.press('ControlOrMeta+End');
  await keyboard.press('Enter');
  await keyboard.press('Tab');
  await keyboard.press('ControlOrMeta+b');
  await keyboard.type('b\nc');
  const replaced = TEXT.replace('twice', 'once').replace('Why', 'How').replace('old', 'new');
  expect(await downloadedText(easel)).toBe(`${replaced.replace('Very muddy', 'Wet')}\n   1. **b**\n   2. c`);

  await test.step('the toolbar can go before it is measured', async () => {
    await editor.press('ControlOrMeta+a');
    await expect(page.getByRole('toolbar', { name: 'Selection' })).toBeVisible();
    await editor.evaluate(async (content) => {
      content.closest('.cm-scroller')?.dispatchEvent(new Event('scroll'));
      content.dispatchEvent(new KeyboardEvent('keydown', { key: 'Backspace' }));
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    });
    await expect(editor).not.toContainText('matters');
    expect(errors).toEqual([]);
  });
});
