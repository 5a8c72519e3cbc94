import type { Page } from '@playwright/test';

/** The sidebar's list and menus, as a user reaches them. */
export function sidebarOf(page: Page) {
  const list = page.getByRole('navigation', { name: 'Conversations' });
  const link = (name: string) => list.getByRole('link', { name, exact: true });
  const card = (title: string) => link(title).locator('..');
  const pick = (item: string) => page.getByRole('menu').getByText(item, { exact: true }).click();
  return {
    list,
    links: list.getByRole('link'),
    link,
    card,
    pick,
    /** Chooses an item of a card's menu. */
    async choose(title: string, item: string) {
      await card(title).getByRole('button', { name: 'Options' }).click();
      await pick(item);
    },
    async filter(item: string) {
      await page.getByRole('button', { name: 'Filter', exact: true }).click();
      await pick(item);
    },
    /** Presses a button of the open dialog. */
    answer: (name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click(),
  };
}
