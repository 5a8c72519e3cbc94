/** Components that a model wrote without seeing what Easel supports. When one fails, mend Easel and leave it as it is. */
import type { FrameLocator, Page } from '@playwright/test';
import { consoleErrors, runSample } from '../../../../tests/support/browser/library-samples';
import { expect, test } from '../../../../tests/support/fixtures';

const USES: Record<string, (app: FrameLocator, page: Page) => Promise<void>> = {
  async 'csv-explorer.jsx'(app) {
    await expect(app.locator('.recharts-bar-rectangle path')).toHaveCount(4);
    await app.getByLabel('Group by').selectOption('product');
    await expect(app.locator('.recharts-bar-rectangle path')).toHaveCount(3);
  },
  async 'habit-tracker.tsx'(app, page) {
    await app.getByRole('textbox').fill('Read');
    await app.getByRole('button', { name: 'Add' }).click();
    await app.getByRole('button', { pressed: false }).last().click();
    await expect(app.getByText('1 of 1 done today')).toBeVisible();
    await expect(app.getByText("Couldn't save")).toBeHidden();
    await app.locator('body').evaluate((body) => body.replaceChildren());
    await page.getByRole('button', { name: 'Restart page' }).click();
    await expect(app.getByText('1 of 1 done today')).toBeVisible();
  },
  async 'kanban-board.tsx'(app) {
    await app.getByRole('button', { name: 'Card menu' }).first().click();
    await app.getByRole('menuitem', { name: 'Review' }).click();
    await expect(app.locator('section').nth(2)).toContainText('Draft launch announcement');
    await app.getByRole('button', { name: 'Today' }).click();
    await expect(app.getByRole('dialog')).toBeInViewport({ ratio: 1 });
  },
  async 'landing-page.jsx'(app) {
    await expect(app.getByRole('heading', { level: 1 })).toHaveCSS('opacity', '1');
    await app.getByRole('link', { name: 'Subscribe' }).click();
    await expect(app.getByText('Pick your pour')).toBeInViewport();
    await app.getByRole('button', { name: 'Pay yearly' }).click();
    await expect(app.getByText('$15.30')).toHaveCSS('opacity', '1');
  },
  async 'loan-calculator.tsx'(app) {
    await expect(app.getByText('$1,896')).toBeVisible();
    await expect(app.locator('canvas')).toHaveCSS('height', '340px');
    await app.getByRole('slider', { name: 'Extra each month' }).press('ArrowRight');
    await expect(app.getByText('$1,921')).toBeVisible();
  },
  async 'network-graph.jsx'(app) {
    await app.getByRole('textbox').fill('express');
    await expect(app.locator('.node[opacity="1"]')).toHaveText(['express']);
  },
  async 'sales-dashboard.jsx'(app) {
    await expect(app.locator('.recharts-pie-sector path')).toHaveCount(4);
    await app.getByRole('button', { name: '3M' }).click();
    await expect(app.getByText('$278,000')).toBeVisible();
    await expect(app.locator('.recharts-xAxis text')).toHaveText(['Oct', 'Nov', 'Dec']);
  },
  async 'settings-page.tsx'(app) {
    await app.getByRole('combobox', { name: 'Language' }).click();
    await app.getByRole('option', { name: 'Deutsch' }).click();
    await app.getByRole('button', { name: 'Save changes' }).click();
    await expect(app.getByRole('alert')).toHaveText('Your changes have been saved.');
  },
  async 'snake-game.jsx'(app) {
    await app.getByRole('button', { name: 'Play' }).click();
    await expect(app.getByText(/Score [1-9]/)).toBeVisible();
  },
  async 'solar-system.jsx'(app) {
    await expect(app.locator('canvas')).toBeVisible();
    await app.getByRole('button', { name: 'Pause' }).press('Enter');
    await expect(app.getByRole('button', { name: 'Play' })).toBeVisible();
  },
};

for (const [name, use] of Object.entries(USES))
  test(`${name} renders and can be used`, async ({ page }) => {
    const app = await runSample(page, `model-written/${name}`);
    await page.getByRole('button', { name: 'Full screen' }).click();
    await expect(app.getByRole('heading').first()).toBeVisible();
    await use(app, page);
    await expect(consoleErrors(page)).toHaveCount(0);
  });
