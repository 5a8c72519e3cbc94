import type { Page } from '@playwright/test';
import { Easel, expect, test } from '../support/browser/easel';
import { actAsFormat1Tab, storedFormat, storeFormat1 } from '../support/browser/format-1-tab';
import { fillStorage, limitStorage } from '../support/browser/full-storage';
import { recordProgressBars } from '../support/browser/progress-bars';
import { sidebarOf } from '../support/browser/sidebar';

const WAITING = 'Waiting for an older Easel';

async function expectWhole(page: Page) {
  await sidebarOf(page).link('Raised beds').click();
  await expect(new Easel(page).messages.first()).toContainText('Plan two beds.');
  await expect(page.getByText('Typed since. # Beds')).toBeVisible();
}

test('the upgrade waits for a tab of format 1, also across a reload, and then opens everything', async ({
  page,
  context,
}) => {
  const old = await context.newPage();
  await storeFormat1(old);
  await actAsFormat1Tab(old);
  const second = await context.newPage();
  await Promise.all([page.goto('./#/'), second.goto('./#/')]);
  await expect(page.getByText(WAITING)).toBeVisible();
  await page.reload();
  await expect(page.getByText(WAITING)).toBeVisible();
  expect(await storedFormat(old)).toBe(1);

  await old.close();
  for (const tab of [page, second]) await expectWhole(tab);
  expect(await storedFormat(page)).toBe(2);
});

test('it waits for a frozen tab too, and a tab that is closed meanwhile harms nothing', async ({
  page,
  context,
}) => {
  const old = await context.newPage();
  await storeFormat1(old);
  await actAsFormat1Tab(old, { frozen: true });
  const closed = await context.newPage();
  await closed.goto('./#/');
  await expect(closed.getByText(WAITING)).toBeVisible();
  await closed.close();

  await page.goto('./#/');
  await expect(page.getByText(WAITING)).toBeVisible();
  await old.close();
  await expectWhole(page);
});

test('it shows its progress, and gets by with no room left', async ({ page, site }) => {
  await limitStorage(page, site.url);
  await storeFormat1(page);
  await fillStorage(page);
  const progressBars = await recordProgressBars(page);
  await page.goto('./#/');
  await expectWhole(page);
  expect(await progressBars()).toContain('Updating your data');
});
