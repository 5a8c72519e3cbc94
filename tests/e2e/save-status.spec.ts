import { expect, test } from '../support/browser/easel';
import { seedConversations } from '../support/browser/seed';
import { sidebarOf } from '../support/browser/sidebar';
import { gate } from '../support/servers/model-server';

test('an action reads Saving while its code loads, but not while it waits for the user or a model', async ({
  page,
  easel,
  model,
}) => {
  await seedConversations(page, [{ title: 'Plans' }]);
  const sidebar = sidebarOf(page);
  await sidebar.card('Plans').getByRole('button', { name: 'Options' }).click();
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/*.js', (route) => released.then(() => route.continue()));

  await sidebar.pick('Pin');
  await expect(page.getByRole('status').filter({ hasText: 'Saving…' })).toBeVisible();
  release();
  await easel.saved();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Pinned' })).toBeVisible();

  await sidebar.choose('Plans', 'Rename');
  await expect(page.getByRole('textbox', { name: 'Title' })).toBeVisible();
  await easel.saved();
  await sidebar.answer('Cancel');

  model.reply({ text: ['Thinking', gate()] });
  await easel.send('Take your time');
  await expect(easel.replies).toContainText('Thinking');
  await easel.saved();
  await expect(easel.button('Stop')).toBeVisible();
});
