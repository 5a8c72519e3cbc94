import { expect, test } from '../support/browser/easel';
import { seedConversations } from '../support/browser/seed';
import { sidebarOf } from '../support/browser/sidebar';
import { gate, TITLE } from '../support/servers/model-server';

test('conversations are grouped, pinned, renamed, archived and deleted', async ({ page }) => {
  const { list, links, link, card, choose, filter, answer } = sidebarOf(page);
  const dialog = page.getByRole('dialog');
  await seedConversations(page, [
    { title: 'Budget' },
    { title: 'Letter', daysAgo: 1 },
    { title: 'Regex', daysAgo: 5 },
  ]);
  const headings = page.getByRole('complementary').getByRole('heading');
  await expect(headings).toHaveText(['Projects', 'Today', 'Yesterday', 'Previous 7 days']);

  await choose('Regex', 'Pin');
  await expect(headings).toHaveText(['Projects', 'Pinned', 'Today', 'Yesterday']);
  await expect(links).toHaveText(['Regex', 'Budget', 'Letter']);

  await test.step('the Enter that confirms a Japanese candidate does not rename', async () => {
    await choose('Budget', 'Rename');
    const field = dialog.getByRole('textbox', { name: 'Title' });
    await field.fill('予算');
    await field.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
    await field.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await field.fill('予算 <b>2026</b>');
    await field.press('Enter');
    await expect(card('予算 <b>2026</b>').getByRole('button', { name: 'Options' })).toBeFocused();
  });

  await choose('Letter', 'Archive');
  await answer('Cancel');
  await choose('Letter', 'Archive');
  await answer('Archive');
  await expect(link('Letter')).toBeHidden();
  await expect(link('Regex')).toBeFocused();
  await filter('Show archived');
  await expect(card('Letter')).toContainText('Archived');
  await choose('Letter', 'Unarchive');
  await expect(list).not.toContainText('Archived');
  await filter('Show archived');

  await link('Letter').click();
  await expect(link('Letter')).toHaveAttribute('aria-current', 'page');
  await choose('Letter', 'Delete');
  await expect(dialog).toContainText('Delete “Letter”?');
  await answer('Delete');
  await expect(page).toHaveURL(/#\/$/);
  await page.goto('./#/c/seed1');
  await expect(page.getByText('This conversation is not in this browser')).toBeVisible();

  await choose('Regex', 'Archive');
  await answer('Archive');
  await expect(links).toHaveCount(1);
  await page.reload();
  await expect(links).toHaveText(['予算 <b>2026</b>']);
  await filter('Delete all');
  await expect(dialog).toContainText('Delete 2 conversations?');
  await expect(dialog).toContainText('1 archived conversation');
  await answer('Delete all');
  await expect(list).toHaveText('Your conversations will be listed here.');
});

test('tags show on request, overflow into a count and filter the list', async ({ page }) => {
  const { list, links, card, choose, filter, pick, answer } = sidebarOf(page);
  const tags = ['easel:imported', '9f86d081884c7d65', 'docs', 'publishing', 'urgent'];
  const model = { connection: 'local', model: 'qwen3' };
  await seedConversations(page, [
    { title: 'Release notes', tags },
    { title: 'Manual', model },
    { title: 'Recipe' },
  ]);
  await expect(card('Release notes')).toHaveText('Release notes');

  await choose('Manual', 'Tags');
  await page.getByRole('textbox', { name: 'Tags' }).fill('easel:mine');
  await answer('Save');
  await expect(page.getByRole('dialog')).toContainText('is reserved');
  await page.getByRole('textbox', { name: 'Tags' }).fill(' DOCS, ');
  await answer('Save');
  await page.getByRole('button', { name: 'Show tags' }).click();
  await expect(card('Release notes')).toHaveText('Release notes docs +2');
  await expect(card('Manual')).toHaveText('Manual docs');

  await card('Manual').getByRole('button', { name: 'docs' }).click();
  await expect(links).toHaveText(['Release notes', 'Manual']);
  await list.getByRole('button', { name: '+2' }).click();
  await pick('urgent');
  await expect(links).toHaveText(['Release notes']);
  await page.getByRole('button', { name: 'Clear tag urgent' }).click();
  await expect(links).toHaveCount(3);

  await filter('Model names');
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('switch', { name: 'Tags' }).click();
  await expect(card('Manual')).toHaveText('Manual qwen3');

  await card('Manual').getByRole('button', { name: 'qwen3' }).click();
  await expect(links).toHaveText(['Manual']);
  await filter('Delete all');
  await answer('Delete all');
  await page.getByRole('link', { name: 'New conversation' }).click();
  await page.getByRole('button', { name: 'New canvas' }).click();
  await expect(links).toHaveText(['Untitled canvas']);
});

test('a long list draws only what is in view, and several can be selected', async ({ page }) => {
  const { links, link, choose, pick, answer } = sidebarOf(page);
  await seedConversations(
    page,
    Array.from({ length: 300 }, (_, index) => ({ title: `Note ${index}` })),
  );

  await link('Note 1').click({ modifiers: ['Shift'] });
  await link('Note 3').click({ modifiers: ['Shift'] });
  await link('Note 5').click();
  await expect(page.getByText('4 selected')).toBeVisible();
  await page.getByRole('button', { name: 'Act on selection' }).click();
  await pick('Delete');
  await expect(page.getByRole('dialog')).toContainText('Delete 4 conversations?');
  await answer('Delete');
  await expect(links.nth(1)).toHaveText('Note 4');
  await expect(page.getByRole('checkbox')).toHaveCount(0);

  await link('Note 0').press('ArrowDown');
  await expect(link('Note 4')).toBeFocused();
  await page.keyboard.press('End');
  await expect(link('Note 299')).toBeFocused();
  await expect(link('Note 299')).toBeInViewport();
  expect(await links.count()).toBeLessThan(60);

  await choose('Note 299', 'Select');
  await page.getByRole('button', { name: 'Select all' }).click();
  await expect(page.getByText('296 selected')).toBeVisible();
});

test('a card shows that it is running, unread, failed or waiting, and deleting stops its run', async ({
  page,
  easel,
  model,
}) => {
  const { link, choose, answer } = sidebarOf(page);
  const status = (text: string) => expect(link(TITLE)).toHaveAccessibleDescription(text);
  model.reply('Hello');
  const composer = await easel.composer.elementHandle();
  await easel.ask('Hi');
  await expect(page).toHaveURL(/#\/c\/\w+$/);
  expect(await composer!.evaluate((element) => element === document.activeElement)).toBe(true);

  const hold = gate();
  model.reply({ text: ['Still ', hold, 'here'] });
  await easel.send('Go on');
  await status('Running');
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('spinbutton', { name: 'Step limit' }).fill('0');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Enter a whole number from 1 to 1,000.')).toBeVisible();
  await page.getByRole('spinbutton', { name: 'Step limit' }).fill('1');
  await page.keyboard.press('Enter');
  hold.release();
  await status('Unread');
  await link(TITLE).click();
  await expect(easel.replies.last()).toContainText('Still here');
  await expect(link(TITLE).locator('..').getByRole('img')).toHaveCount(0);

  model.reply({ error: 'key' });
  await easel.ask('Again');
  await status('Failed');
  model.reply({ toolCalls: [{ name: 'read_canvas', arguments: {} }] });
  await easel.ask('Look');
  await status('Waiting for you');

  const never = gate();
  model.reply({ text: ['Doomed ', never] });
  await easel.send('Last');
  await never.reached;
  const aborted = page.waitForEvent('requestfailed');
  await choose(TITLE, 'Delete');
  await answer('Delete');
  await aborted;
  await page.reload();
  await expect(easel.sidebar).toHaveText('Your conversations will be listed here.');
});
