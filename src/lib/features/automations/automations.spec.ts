import { expect, test } from '../../../../tests/support/browser/easel';
import { gate } from '../../../../tests/support/servers/model-server';

test.use({ timezoneId: 'Europe/Berlin' });

test('an automation fires once with two tabs open, across a change of the clocks, and its runs can be filtered', async ({
  easel,
  model,
  page,
  context,
}) => {
  model.when(({ tools }) => !!tools, 'All quiet');
  await easel.ask('An ordinary chat');
  await context.clock.setFixedTime('2027-10-30T10:00:00Z');

  await page.getByRole('link', { name: 'Automations' }).click();
  await easel.button('New automation').click();
  const form = page.getByRole('dialog');
  await expect(form).toContainText(/only while Easel is open.*Daily spending limit/s);
  await form.getByRole('textbox', { name: 'Prompt' }).fill('Check the logs');
  await form.getByRole('combobox', { name: 'Schedule' }).selectOption('cron');
  await form.getByRole('textbox', { name: 'Cron' }).fill('30 2 * *');
  await expect(easel.button('Save')).toBeDisabled();
  await form.getByRole('textbox', { name: 'Cron' }).fill('30 2 * * *');
  await expect(form).toContainText(/Next runs \(Europe\/Berlin\): Sun, Oct 31, 2:30.AM · Mon, Nov 1/);
  await easel.button('Save').click();
  await easel.saved();

  const other = await easel.newTab();
  const runs = other.sidebar.getByRole('link', { name: /Check the logs/ });
  /** A tab checks the schedules as it starts. */
  const openBothAt = async (time: string) => {
    await Promise.all([easel.saved(), other.saved()]);
    await context.clock.setFixedTime(time);
    await Promise.all([page.reload(), other.page.reload()]);
  };
  await openBothAt('2027-10-31T00:30:10Z');
  await expect.poll(() => model.requests.length).toBe(2);
  await expect(page.getByRole('link', { name: /Last ran/ })).toBeVisible();
  await openBothAt('2027-10-31T01:30:10Z');
  await expect(runs).toHaveCount(1);
  await openBothAt('2027-11-01T01:30:10Z');
  await expect(runs).toHaveText([/Nov 1/, /Oct 31/]);

  await page.bringToFront();
  await easel.button(/^Options for/).click();
  await page.getByRole('menuitem', { name: 'Pause' }).click();
  await easel.button('Run now').click();
  await expect(runs).toHaveCount(3);
  await expect.poll(() => model.requests.length).toBe(4);

  const filter = async (name: string) => {
    await easel.button('Filter').click();
    await page.getByRole('menu').getByText(name, { exact: true }).click();
  };
  await filter('Hide');
  await expect(easel.sidebar.getByRole('link')).toHaveCount(1);
  await filter('Check the logs');
  await expect(easel.sidebar.getByRole('link')).toHaveCount(3);
  await filter('All');
  await expect(easel.sidebar.getByRole('link')).toHaveCount(4);
});

test('an automation’s card says at once that a run was cut short, and that its agent is gone', async ({
  easel,
  model,
  page,
}) => {
  await page.goto('./#/settings/profiles');
  await easel.button('New profile').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Gardener');
  await easel.button('Save').click();
  await page.goto('./#/automations');
  await easel.button('New automation').click();
  await page.getByRole('textbox', { name: 'Prompt' }).fill('Water the beds');
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('Gardener');
  await easel.button('Save').click();

  const hold = gate();
  model.reply({ text: ['Watering', hold] });
  await easel.button('Run now').click();
  await hold.reached;
  await expect(page.getByRole('link', { name: 'Running now' })).toBeVisible();
  await page.reload();
  const card = page.getByRole('listitem').filter({ hasText: 'Every day' });
  await expect(card).toContainText(/Next.*Did not finish/s);

  await page.goto('./#/settings/profiles');
  await easel.button(/for Gardener/).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await easel.button('Delete').click();
  await page.goto('./#/automations');
  await expect(card).toContainText('Paused: its agent was deleted');
  await expect(card).not.toContainText('Next');
  await easel.button(/^Options for Water/).click();
  await page.getByRole('menuitem', { name: 'Resume' }).click();
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('Coder');
  await easel.button('Save').click();
  await expect(card).toContainText('Next');
  await expect(card).not.toContainText('Paused');
});
