import type { Locator } from '@playwright/test';
import { startModelServer } from '../servers/model-server';
import { animationsOn, cutOffControls, violationsOn } from './accessibility';
import { test as base, expect } from './easel';

interface Tour {
  /** Waits for `ready`, then checks and photographs the screen in both themes. */
  look(name: string, ready: Locator | string): Promise<void>;
  /** Looks at the dialog or menu that shows this text, and closes it. */
  peek(name: string, text: string): Promise<void>;
  /** Bring a pane on screen, where there is room for only one. */
  toSidebar(): Promise<void>;
  toCanvas(): Promise<void>;
  toChat(): Promise<void>;
}

export const test = base.extend<{ tour: Tour }>({
  tour: async ({ page }, use, { project }) => {
    const narrow = page.viewportSize()!.width < 768;
    const pressIfNarrow = (name: string) => async () => {
      if (narrow) await page.getByRole('button', { name }).click();
    };

    async function look(name: string, ready: Locator | string) {
      const shown = typeof ready === 'string' ? page.getByText(ready) : ready;
      await expect(shown.filter({ visible: true }).first()).toBeVisible();
      await expect(page.getByRole('img', { name: 'Loading' })).toHaveCount(0);
      for (const colorScheme of ['dark', 'light'] as const) {
        await page.emulateMedia({ colorScheme });
        expect.soft(await violationsOn(page), `${name}, ${colorScheme}`).toEqual([]);
        await page.screenshot({ path: `test-results/tour/${project.name}-${colorScheme}/${name}.png` });
      }
      expect.soft(await cutOffControls(page), `${name}: cut off`).toEqual([]);
      expect.soft(await animationsOn(page), `${name}: moving`).toEqual([]);
    }

    await use({
      look,
      async peek(name, text) {
        await look(name, page.locator(':modal, :popover-open').getByText(text));
        await page.keyboard.press('Escape');
      },
      toSidebar: pressIfNarrow('Show sidebar'),
      toCanvas: pressIfNarrow('Toggle canvas'),
      toChat: pressIfNarrow('Back to chat'),
    });
  },

  model: async ({}, use) => {
    const server = await startModelServer({ contextWindow: 32_000 });
    await use(server);
    await server.close();
  },
});

export { expect };
