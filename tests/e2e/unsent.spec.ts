import { text } from 'node:stream/consumers';
import { Easel, expect, test } from '../support/browser/easel';
import { fillStorage, limitStorage } from '../support/browser/full-storage';
import { holdNews } from '../support/browser/hold-news';
import { callTools, openCanvas } from '../support/browser/scripts';
import { seedConversations } from '../support/browser/seed';
import { sidebarOf } from '../support/browser/sidebar';
import { PIXEL } from '../support/samples/documents';
import { gate, lastText, verdict } from '../support/servers/model-server';

function paste({ composer }: Easel, name: string, bytes: Buffer) {
  return composer.evaluate(
    (field, { name, bytes }) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], name));
      field.dispatchEvent(new ClipboardEvent('paste', { bubbles: true, cancelable: true, clipboardData }));
    },
    { name, bytes: [...bytes] },
  );
}

const attached = ({ page }: Easel) => page.getByRole('list', { name: 'Attachments' }).last();

test('with storage full, typing in the composer is not called saved until it is', async ({ page, site }) => {
  const makeRoom = await limitStorage(page, site.url);
  const easel = new Easel(page);
  await page.goto('./#/');
  await easel.saved();
  await fillStorage(page);
  await easel.composer.fill('A thought worth keeping');
  await expect(page.getByRole('status').filter({ hasText: 'Not saved' })).toBeVisible();

  await makeRoom();
  await easel.saved();
  await expect((await easel.newTab()).composer).toHaveValue('A thought worth keeping');
});

test('a first message with a picture comes back whole after its tab has closed', async ({
  easel,
  page,
  context,
}) => {
  await easel.composer.fill('What is this?');
  await paste(easel, 'dot.png', PIXEL);
  await expect(attached(easel).getByRole('button', { name: /Remove/ })).toBeVisible();
  await easel.saved();
  await page.close();

  const next = new Easel(await context.newPage());
  await next.page.goto('./');
  await expect(next.composer).toHaveValue('What is this?');
  await expect(attached(next)).toContainText('dot.png');

  await next.page.keyboard.press('Control+Shift+O');
  await expect(next.composer).toHaveValue('');
  await next.page.reload();
  await expect(next.composer).toHaveValue('');
});

test('an edit survives scrolling, navigation and a reload, and Escape asks', async ({ page }) => {
  const history = Array.from({ length: 120 }, (_, index) => `Turn ${index}`);
  await seedConversations(page, [{ title: 'Long', history }, { title: 'Other' }]);
  const easel = new Easel(page);
  const sidebar = sidebarOf(page);
  const editor = page.getByRole('textbox', { name: 'Edit message' });
  await sidebar.link('Long').click();
  await easel.messages.filter({ hasText: 'About Long' }).getByRole('button', { name: 'Edit' }).click();
  await editor.fill('Better words');

  await editor.hover();
  await page.mouse.wheel(0, -4000);
  await expect(editor).not.toBeAttached();
  await easel.button('Jump to latest').click();
  await expect(editor).toHaveValue('Better words');

  await sidebar.link('Other').click();
  await expect(easel.messages).toHaveText([/About Other/]);
  await sidebar.link('Long').click();
  await expect(editor).toHaveValue('Better words');
  await page.reload();
  await editor.press('Escape');
  await easel.button('Keep editing').click();
  await expect(editor).toHaveValue('Better words');
  await editor.press('Escape');
  await easel.button('Discard').click();
  await expect(easel.messages.last()).toContainText('About Long');
});

const asksBeforeLeaving = (easel: Easel) =>
  easel.page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test('Dismiss offers Undo, also after another message has followed', async ({ easel, model, page }) => {
  model.reply({ error: 'credit' }, 'Second answer');
  await easel.ask('Long question');
  await easel.button('Dismiss').click();
  await expect(easel.messages).toHaveCount(0);
  await expect(easel.composer).toHaveValue('');
  await easel.button('Undo').click();
  await expect(easel.messages).toHaveText([/Long question/]);
  await expect(easel.button('Retry')).toBeVisible();

  await easel.button('Dismiss').click();
  await expect(easel.messages).toHaveCount(0);
  await easel.ask('Another');
  await easel.button('Undo').click();
  await easel.saved();
  await page.reload();
  await expect(easel.messages).toHaveText([/Long question.*1\s*\/\s*2/s]);
});

test('each withdrawn message waits for its Undo, which covers nothing on a phone', async ({
  easel,
  model,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const hold = gate();
  model.reply({ text: ['Working', hold] });
  await easel.send('Begin');
  await hold.reached;
  for (const text of ['One', 'Two', 'Three', 'Four']) {
    await easel.send(text);
    await easel.button('Withdraw').click();
  }
  const offers = page.getByRole('region', { name: 'Notifications' });
  await expect(offers.getByRole('status')).toHaveCount(2);
  const { y, height } = (await offers.boundingBox())!;
  expect((await page.getByRole('main').boundingBox())!.y).toBeGreaterThanOrEqual(y + height);
  expect(await asksBeforeLeaving(easel)).toBe(false);

  await easel.button('Undo').last().dblclick();
  await easel.button('Close notification').last().click();
  await easel.button('Close notification').last().click();
  await easel.button('Undo').click();
  await expect(easel.messages).toHaveText([/Begin/, /Four/, /One/]);
  await expect(offers).toBeHidden();
});

test('what is typed and sent before a tab hears of a deletion is offered', async ({
  easel,
  model,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await callTools(easel, model, openCanvas('plan.md', 'First line'));
  await easel.messages.getByRole('button', { name: 'Edit' }).click();
  await easel.saved();
  const other = await easel.newTab();
  await holdNews(other.page);
  await other.deleteConversation();
  await expect(other.sidebar.getByRole('link')).toHaveCount(0);

  await page.getByRole('textbox', { name: 'Edit message' }).fill('Better words');
  await easel.editor.press('Control+End');
  await page.keyboard.insertText(' and more');
  await easel.send('One more thing');
  await expect(easel.editor).toBeHidden();

  const download = page.waitForEvent('download');
  await page.getByRole('region', { name: 'Notifications' }).getByRole('button', { name: 'Download' }).click();
  expect(await text(await (await download).createReadStream())).toBe('First line and more');
  await expect(easel.button('Copy the message')).toBeVisible();
  expect(await asksBeforeLeaving(easel)).toBe(true);
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => {
      Reflect.deleteProperty(navigator.clipboard, 'writeText');
      return Promise.reject(new Error('Copying was refused.'));
    };
  });
  await easel.button('Copy the message').click();
  await expect(page.getByRole('alert')).toContainText('Copying was refused.');
  await easel.button('Close notification').last().click();
  await easel.button('Copy the message').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe('Better words\n\nOne more thing');
  expect(await asksBeforeLeaving(easel)).toBe(false);
});

test('/canvas keeps an attachment, and /goal sends it', async ({ easel, model }) => {
  await paste(easel, 'brief.txt', Buffer.from('The harbour brief'));
  await expect(attached(easel)).toContainText('brief.txt');
  await easel.send('/canvas markdown');
  await expect(easel.editor).toBeVisible();
  await expect(attached(easel)).toContainText('brief.txt');

  model.reply('Summed up', verdict(10));
  await easel.ask('/goal Sum up the brief');
  expect(lastText(model.requests[0])).toContain('The harbour brief');
  await expect(easel.button(/Remove/)).toBeHidden();
});
