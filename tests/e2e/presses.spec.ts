/** A double click, a double tap and a held Enter key act once. */
import type { Locator } from '@playwright/test';
import { expect, test } from '../support/browser/easel';
import { openCanvas, START } from '../support/browser/scripts';
import { gate } from '../support/servers/model-server';

/** The second click comes once the first has had its effect, as a slow hand's does, on whatever is there by then. */
async function clickTwice(control: Locator, effect: () => Promise<unknown>, landsOn?: Locator) {
  const { mouse } = control.page();
  await control.click();
  await effect();
  await landsOn?.hover();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

test('a double click acts once, except on what steps or selects', async ({ easel, model, page }) => {
  const alert = page.getByRole('alert');
  model.reply({ error: 'key' }, { error: 'credit' }, 'First answer', 'Second answer');
  model.reply({ text: 'Third answer', usage: { input: 5000, output: 1 } });
  await easel.ask('Hello');

  await test.step('Retry, which comes back under the pointer', async () => {
    const retry = easel.button('Retry');
    await clickTwice(retry, () => expect(alert).toContainText(/credit/i), retry);
    await easel.idle();
    await expect(alert).toContainText(/credit/i);
    await retry.dblclick();
    await expect(easel.replies).toHaveText([/First answer/]);
    await easel.idle();
  });

  await test.step('Regenerate, and the version arrows', async () => {
    await easel.button('Regenerate').dblclick();
    await easel.idle();
    await expect(easel.replies).toHaveText([/Second answer.*2 \/ 2/s]);
    await easel.button('Regenerate').click();
    await expect(easel.replies).toHaveText([/Third answer.*3 \/ 3/s]);
    await easel.button('Previous version').dblclick();
    await expect(easel.replies).toHaveText([/First answer.*1 \/ 3/s]);
  });

  await test.step('Find, and a word in a field', async () => {
    await easel.menu('Find in conversation');
    await page.getByRole('search').getByRole('textbox').fill('s');
    await easel.button('Next match').dblclick();
    await expect(page.getByRole('search')).toContainText('2 of 2');
    await easel.button('Close Find').click();
    await easel.composer.fill('wrong word');
    await easel.composer.dblclick({ position: { x: 30, y: 20 } });
    await page.keyboard.type('right');
    await expect(easel.composer).toHaveValue('right word');
  });

  await test.step('a checkbox, and Continue at a limit', async () => {
    await easel.button('Chat Settings').click();
    const box = page.getByRole('checkbox', { name: 'Run code' });
    await clickTwice(box, () => expect(box).not.toBeChecked(), box);
    await expect(box).not.toBeChecked();
    await page.getByLabel('Tokens without a price').fill('100');
    await page.keyboard.press('Escape');
    model.reply({ text: 'Allowed', usage: { input: 5000, output: 1 } }, 'Allowed again');
    await easel.ask('More');
    await easel.button('Continue').dblclick();
    await easel.idle();
    await expect(easel.replies).toHaveText([/First answer/, /Allowed/]);
    await expect(page.getByText('Allowed again')).toBeHidden();
  });

  await test.step('Branch', async () => {
    await easel.button('Branch from here').last().dblclick();
    await expect(page.getByText('Branched from')).toBeVisible();
    await easel.saved();
    await expect(easel.sidebar.getByRole('link')).toHaveCount(2);
  });
});

test('the second click on Run does not press the Stop that took its place', async ({
  easel,
  model,
  page,
}) => {
  model.reply({ toolCalls: [openCanvas('ask.sh', 'read -r name\necho "Hi $name"\n')] }, 'Done');
  await easel.ask('Write it');
  await clickTwice(easel.button('Run'), () => expect(easel.button('Stop')).toBeVisible());
  const input = page.getByRole('textbox', { name: 'Script input' });
  await input.fill('Ada', START);
  await input.press('Enter');
  await expect(easel.console).toContainText('Hi Ada', START);
});

test.describe(() => {
  test.use({ hasTouch: true });

  test('a double tap and a held Enter key act once', async ({ easel, model, page }) => {
    model.reply({ text: ['Working', gate()] });
    await easel.composer.fill('Hello');
    const { x, y } = (await easel.button('Send').boundingBox())!;
    const browser = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    const tap = async (timestamp: number) => {
      const touchPoints = [{ x: x + 10, y: y + 10 }];
      await browser.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints, timestamp });
      await browser.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
    };
    await tap(start);
    await expect(easel.replies).toContainText('Working');
    await tap(start + 0.2);
    await easel.saved();
    await expect(easel.button('Continue')).toBeHidden();
    await easel.button('Stop').press('Enter');
    await easel.idle();

    const field = page.getByRole('textbox', { name: 'Edit message' });
    await easel.button('Edit').focus();
    await page.keyboard.down('Enter');
    await expect(field).toBeFocused();
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await easel.saved();
    await expect(field).toHaveValue('Hello');

    await easel.composer.focus();
    await page.keyboard.down('Shift');
    for (let count = 0; count < 3; count++) await page.keyboard.down('Enter');
    await expect(easel.composer).toHaveValue('\n\n\n');
  });
});
