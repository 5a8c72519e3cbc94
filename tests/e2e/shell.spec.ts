import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { Easel, expect, test } from '../support/browser/easel';
import { seedConversations } from '../support/browser/seed';
import { sidebarOf } from '../support/browser/sidebar';

const SEEDS = [
  { title: 'Résumé draft', tags: ['work', 'writing', 'urgent'] },
  { title: 'Holiday plans', daysAgo: 1 },
  { title: 'Old recipes', daysAgo: 90, archived: true },
];

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join('\n')}`)).toEqual([]);
}

test('the palette, the shortcuts and the menus work from the keyboard', async ({ page }) => {
  await seedConversations(page, SEEDS);
  const { keyboard } = page;
  const { composer } = new Easel(page);
  const chosen = page.getByRole('option', { selected: true });

  await composer.press('?');
  await expect(composer).toHaveValue('?');
  await keyboard.press('Control+k');
  await keyboard.type('resume');
  await expect(chosen).toContainText('Résumé draft');
  await keyboard.press('Enter');
  await expect(page).toHaveURL(/#\/c\/seed0$/);

  await keyboard.press('Control+k');
  await keyboard.type('zebra');
  await expect(page.getByText('Nothing matches “zebra”.')).toBeVisible();
  await page.getByRole('combobox').fill('theme');
  await keyboard.press('ArrowDown');
  await expect(chosen).toHaveText('Use the dark theme');
  await keyboard.press('Enter');
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(25, 26, 27)');

  const { link, card } = sidebarOf(page);
  const options = card('Holiday plans').getByRole('button', { name: 'Options' });
  await link('Holiday plans').press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
  await keyboard.press('Escape');
  await expect(link('Holiday plans')).toBeFocused();
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  for (const [key, item] of Object.entries({
    ArrowDown: 'Pin',
    End: 'Select',
    a: 'Archive',
    Home: 'Rename',
  })) {
    await keyboard.press(key);
    await expect(page.getByRole('menuitem', { name: item })).toBeFocused();
  }
  await keyboard.press('Escape');
  await expect(options).toBeFocused();

  const splitter = page.getByRole('separator', { name: 'Resize sidebar' });
  await splitter.press('ArrowRight');
  await keyboard.press('Control+\\');
  await expect(splitter).toBeHidden();
  await keyboard.press('Control+Shift+O');
  await expect(composer).toHaveValue('?');

  await page.reload();
  await page.getByRole('button', { name: 'Show sidebar' }).click();
  await expect(splitter).toHaveAttribute('aria-valuenow', '272');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('on a phone the sidebar is a drawer with targets of 44 px', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await seedConversations(page, SEEDS);
  const { list, link } = sidebarOf(page);
  const show = page.getByRole('button', { name: 'Show sidebar' });
  await expect(list).toBeHidden();

  await show.click();
  await expect(link('Holiday plans')).toBeVisible();
  for (const button of await page.getByRole('dialog').getByRole('button').all()) {
    const { width, height } = (await button.boundingBox())!;
    expect(Math.round(Math.min(width, height))).toBeGreaterThanOrEqual(44);
  }
  await link('Holiday plans').click();
  await expect(list).toBeHidden();
  await expect(new Easel(page).messages).toContainText('About Holiday plans');

  await show.click();
  await link('Holiday plans').click();
  await expect(list).toBeHidden();
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the sidebar, settings and palette pass axe in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await seedConversations(page, SEEDS);
    const { filter, choose, answer } = sidebarOf(page);
    await page.getByRole('link', { name: 'Settings' }).click();
    await page.getByRole('switch', { name: 'Tags' }).click();
    await filter('Show archived');
    await page.getByRole('button', { name: 'Filter', exact: true }).click();
    await expectAccessible(page);
    await page.keyboard.press('Escape');

    await choose('Holiday plans', 'Delete');
    await expect(page.getByRole('dialog')).toBeVisible();
    await expectAccessible(page);
    await answer('Cancel');

    await page.keyboard.press('Control+k');
    await expect(page.getByRole('listbox')).toBeVisible();
    await expectAccessible(page);
  });
}

test('on an empty first screen, the Conversation menu waits for its items before it opens', async ({
  page,
}) => {
  await page.goto('./#/');
  const button = new Easel(page).button('Conversation menu');
  await expect(button).toBeVisible();
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/chunks/*.js', (route) => released.then(() => route.continue()));

  await button.press('Enter');
  await expect(button).toHaveAttribute('aria-expanded', 'false');
  release();
  await expect(page.getByRole('menuitem')).toHaveText([
    'New canvas',
    'Terminal',
    'Chat Settings',
    'Team',
    'Plugins',
    'Usage',
  ]);
  await expect(page.getByRole('menuitem', { name: 'New canvas' })).toBeFocused();
});

test('Settings says so when its sections cannot be loaded, and Reload brings them', async ({ page }) => {
  await page.route('**/chunks/*.js', async (route) => {
    const response = await route.fetch();
    return (await response.text()).includes('Rebuild the search index')
      ? route.abort()
      : route.fulfill({ response });
  });
  await page.goto('./#/settings/models');
  await expect(page.getByText('This part of Easel could not be loaded.')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(page.getByRole('link', { name: 'Models' })).toHaveAttribute('aria-current', 'page');
});
