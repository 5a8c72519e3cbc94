import type { Page } from '@playwright/test';
import { Easel, expect, test } from '../support/browser/easel';
import { filesDrawer } from '../support/browser/files';
import { fillStorage, limitStorage } from '../support/browser/full-storage';
import { MODEL } from '../support/servers/model-server';

const questionIn = (page: Page) => page.getByRole('dialog', { name: 'Discard your changes?' });
const answer = (page: Page, name: string) => questionIn(page).getByRole('button', { name }).click();

test('a changed dialog asks before every way out but its own buttons', async ({ page }) => {
  const easel = new Easel(page);
  await page.goto('./#/');
  await easel.saved();
  await page.goto('./#/settings/profiles');
  const dialog = page.getByRole('dialog', { name: 'New profile' });
  const instructions = dialog.getByLabel('Instructions');
  await easel.button('New profile').click();
  await page.mouse.click(5, 5);
  await expect(dialog).toBeHidden();

  await easel.button('New profile').click();
  await instructions.fill('Long instructions');
  const escape = () => page.keyboard.press('Escape');
  for (const leave of [
    () => page.mouse.click(5, 5),
    () => easel.button('Close').click(),
    () => page.evaluate(() => history.back()),
    () => page.keyboard.press('Control+Shift+O'),
    escape,
    escape,
    escape,
  ]) {
    await leave();
    await expect(questionIn(page)).toBeVisible();
    await escape();
    await expect(questionIn(page)).toBeHidden();
    await expect(instructions).toBeVisible();
    await expect(instructions).toHaveValue('Long instructions');
  }

  const asking = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await asking).dismiss();

  await page.evaluate(() => history.back());
  await answer(page, 'Discard');
  await expect(easel.composer).toBeVisible();
});

test('every form asks before its input is lost', async ({ page }) => {
  const easel = new Easel(page);
  for (const [address, opener, label] of [
    ['', 'New project', 'Name'],
    ['', 'Start a Task', 'Goal'],
    ['automations', 'New automation', 'Prompt'],
    ['settings/plugins', 'Add a server', 'Address'],
    ['settings/data', 'Back up', 'Passphrase'],
  ]) {
    await page.goto(`./#/${address}`);
    await easel.button(opener).first().click();
    const field = page.getByRole('dialog').getByRole('textbox', { name: label, exact: true });
    await field.fill('Typed');
    if (opener === 'Start a Task') await page.keyboard.press('Control+Shift+O');
    await expect(field).toHaveValue('Typed');
    await page.mouse.click(5, 5);
    await answer(page, 'Discard');
    await expect(field).toBeHidden();
  }

  await page.goto('./#/settings/sync');
  await page.getByLabel('Bucket', { exact: true }).fill('notes');
  await page.getByRole('link', { name: 'General' }).click();
  await answer(page, 'Keep editing');
  await expect(page.getByLabel('Bucket', { exact: true })).toHaveValue('notes');
  await page.getByRole('link', { name: 'General' }).click();
  await answer(page, 'Discard');
  await expect(page.getByLabel('Step limit')).toBeVisible();
});

test('a number out of range is refused at its field, and stops Save', async ({ page }) => {
  const easel = new Easel(page);
  await page.goto('./#/settings/profiles');
  await easel.button('Edit Coder').click();
  for (const [label, bad, reason, good] of [
    ['Temperature', '3', 'from 0 to 2', '0.50'],
    ['Output limit in tokens', '10', 'from 16 to', '100'],
  ]) {
    const field = page.getByLabel(label);
    await field.fill(bad);
    await easel.button('Save').click();
    await expect(field).toBeFocused();
    await expect(field).toHaveAccessibleDescription(new RegExp(reason));
    await field.clear();
    await field.pressSequentially(good);
    await expect(field).toHaveValue(good);
  }
  await easel.button('Save').click();
  await easel.button('Edit Coder').click();
  await expect(page.getByLabel('Temperature')).toHaveValue('0.5');
  await expect(page.getByLabel('Output limit in tokens')).toHaveValue('100');
});

test('a setting is kept without leaving its field, and a refused one changes nothing', async ({
  easel,
  page,
  site,
}) => {
  for (const [section, label, value] of [
    ['usage', 'US dollars', '0.75'],
    ['models', 'Context window in tokens', '9000'],
    ['code', 'Package address', `${site.url}wheels`],
    ['general', 'Step limit', '55'],
  ]) {
    await page.goto(`./#/settings/${section}`);
    const field = page.getByLabel(label).first();
    await field.fill(value);
    await easel.saved();
    await page.reload();
    await expect(field).toHaveValue(value);
  }

  await page.getByLabel('Step limit').pressSequentially('999');
  await easel.saved();
  await expect((await easel.newTab()).page.getByLabel('Step limit')).toHaveValue('55');
  await expect(page.getByRole('alert')).toContainText('from 1 to 1,000');
});

test('a second key or typed model for one address leaves the first in place', async ({ page, model }) => {
  const easel = new Easel(page);
  for (const [key, name] of [
    ['key-for-work-0001', 'first-typed'],
    ['key-for-work-0001', 'second-typed'],
    ['key-for-home-0002', MODEL],
  ]) {
    await page.goto(`./#/connect?baseUrl=${encodeURIComponent(model.url)}&model=${name}`);
    await page.getByLabel('API key').fill(key);
    await easel.button('Connect').click();
    await expect(easel.composer).toBeVisible();
  }
  await page.goto('./#/settings/models');
  const providers = page.getByRole('list', { name: 'Providers' }).getByRole('listitem');
  await expect(providers).toHaveText([/3 models.*0001/s, /1 model.*0002/s]);

  await providers.first().getByRole('button').press('Enter');
  await page.getByRole('menuitem', { name: 'Refresh models' }).click();
  await expect(page.getByText('has 3 models')).toBeVisible();
});

test('Connect keeps what was entered, and says in plain words that storage is full', async ({
  page,
  site,
  model,
}) => {
  await limitStorage(page, site.url);
  await page.goto('./#/connect?preset=custom');
  await page.getByLabel('Address').fill(model.url);
  await page.getByLabel('API key').fill('a-key');
  await page.getByRole('radio', { name: 'Ollama' }).check();
  await expect(page.getByLabel('API key')).toHaveValue('');
  await page.goto('./#/settings/models');
  await expect(page.getByRole('link', { name: 'Add a provider' })).toBeVisible();
  await page.goto('./#/connect?preset=custom');
  await expect(page.getByLabel('Address')).toHaveValue(model.url);
  await expect(page.getByLabel('API key')).toHaveValue('a-key');

  await fillStorage(page);
  await new Easel(page).button('Connect').click();
  await expect(page.locator('form').getByRole('alert')).toHaveText(/^\s*Storage is full/);
});

test('a double click opens one question, and neither closes nor answers it', async ({ easel, page }) => {
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'junk.txt': 'Junk' });
  await files.choose('junk.txt', 'Delete');
  await files.button('Deleted files').click();
  const question = page.getByRole('dialog', { name: 'for good' });
  const clickAgain = async () => {
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  };
  // Both clicks come before the dialog's code has loaded.
  await files.button('Empty').evaluate((button: HTMLElement) => [1, 2].forEach(() => button.click()));
  await expect(question).toHaveCount(1);
  await page.mouse.move(5, 5);
  await clickAgain();
  await easel.button('Delete for good').hover();
  await clickAgain();
  await easel.button('Cancel').click();
  await expect(question).toHaveCount(0);
  await expect(files.drawer).toContainText('junk.txt');
});
