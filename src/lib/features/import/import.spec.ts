import { expect, test } from '../../../../tests/support/browser/easel';
import { gardenChat, PNG_BASE64, shortChat } from '../../../../tests/support/samples/exports';
import { zipOf } from '../../../../tests/support/samples/zip';

const fileOf = (name: string, content: string | Uint8Array) => ({
  name,
  mimeType: '',
  buffer: Buffer.from(content),
});

test('a ChatGPT zip arrives with its canvas, can be continued, and is not duplicated', async ({
  easel,
  model,
  page,
}) => {
  const zip = await zipOf({
    'conversations.json': JSON.stringify([gardenChat(), { title: 'Broken', mapping: null }]),
    'file_0a1-sanitized.png': Buffer.from(PNG_BASE64, 'base64'),
  });
  const input = page.getByLabel('Choose an export or a backup');
  await page.getByRole('link', { name: 'Import history' }).click();
  await input.setInputFiles(fileOf('chat.html', '<!doctype html>'));
  await expect(page.getByRole('alert')).toContainText('chat.html: It is a web page.');
  await input.setInputFiles(fileOf('export.zip', zip));
  await expect(page.getByText('Imported 1 conversation.')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('Broken: It has no messages.');

  await page.reload();
  await input.setInputFiles(fileOf('export.zip', zip));
  await expect(page.getByText('1 conversation was already here.')).toBeVisible();
  await easel.sidebar.getByRole('link', { name: 'Garden' }).click();
  await expect(easel.messages).toContainText(['Plan this bed', 'Add hostas']);
  await expect(easel.editor).toContainText('Hostas');
  model.reply({ text: 'Water weekly.' });
  await easel.ask('How often do I water it?');
  await expect(easel.replies.last()).toContainText('Water weekly.');
  expect(JSON.stringify(model.requests[0])).toContain(PNG_BASE64);
});

test('a long import shows progress and can be cancelled', async ({ page }) => {
  const chats = Array.from({ length: 20_000 }, (_, at) => shortChat(`Chat ${at}`));
  const zip = await zipOf({ 'conversations.json': JSON.stringify(chats) });
  await page.goto('./#/import');
  await page.getByLabel('Choose an export or a backup').setInputFiles(fileOf('export.zip', zip));
  await expect(page.getByRole('progressbar', { name: 'Import' })).toHaveAttribute('aria-valuenow');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText(/^Imported [\d,]+ conversations before you cancelled/)).toBeVisible();
});
