import { readFile } from 'node:fs/promises';
import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { filesDrawer } from '../support/browser/files';
import { expect, test } from '../support/fixtures';
import { docx } from '../support/samples/documents';
import { chinesePdf } from '../support/samples/pdf';

test('the drawer uploads, renames, deletes with undo and downloads', async ({ page }) => {
  const files = filesDrawer(page);
  await page.goto('./');
  await files.open();
  await expect(files.drawer).toContainText('No files yet');
  await files.upload({ 'a.txt': 'first', 'b.py': 'print(1)' });
  await files.upload({ 'a.txt': 'second' });
  await expect(files.menu('a-2.txt')).toBeVisible();

  await files.rename('b.py', '../b.py');
  await expect(page.getByText('is outside the workspace')).toBeVisible();
  await page.getByRole('textbox', { name: 'Path' }).fill('src/b.py');
  await page.keyboard.press('Enter');
  await expect(files.menu('src/b.py')).toBeVisible();
  await files.button('src').click();
  await expect(files.menu('src/b.py')).toBeHidden();

  await files.choose('a.txt', 'Delete');
  await expect(files.menu('a.txt')).toBeHidden();
  await page.getByRole('button', { name: 'Undo' }).click();

  const [one] = await Promise.all([page.waitForEvent('download'), files.choose('a.txt', 'Download')]);
  expect(await readFile(await one.path(), 'utf8')).toBe('first');
  const [all] = await Promise.all([page.waitForEvent('download'), files.button('Download all').click()]);
  const entries = await new ZipReader(
    new Uint8ArrayReader(new Uint8Array(await readFile(await all.path()))),
  ).getEntries();
  const contents = await Promise.all(
    entries.map(async (entry) => [entry.filename, await entry.getData(new TextWriter())]),
  );
  expect(Object.fromEntries(contents)).toEqual({
    'a.txt': 'first',
    'a-2.txt': 'second',
    'src/b.py': 'print(1)',
  });

  await files.choose('a.txt', 'Delete');
  const notice = page.getByRole('alert').filter({ hasText: 'Deleted a.txt' });
  await expect(notice).toBeVisible();
  await files.button('Deleted files').click();
  await files.button('Empty').click();
  await page.getByRole('button', { name: 'Delete for good' }).click();
  await expect(files.drawer).toContainText('No deleted files');
  // Waiting would let it expire by itself.
  expect(await notice.count()).toBe(0);
});

test('the drawer shows documents and other encodings as text', async ({ page }) => {
  const files = filesDrawer(page);
  await page.goto('./');
  await files.open();
  await files.upload({
    'paper.pdf': chinesePdf('中文 report'),
    'letter.docx': await docx('Dear reader'),
    'broken.docx': 'not a zip',
    'prices.csv': Buffer.from('ville;prix\r\nOrléans;12 \x80\r\nBesançon;9 \x80\r\n', 'latin1'),
  });
  for (const [path, text] of [
    ['paper.pdf', '中文 report'],
    ['letter.docx', 'Dear reader'],
    ['broken.docx', 'not a Word document'],
    ['prices.csv', 'Orléans12 €'],
  ]) {
    await files.view(path);
    await expect(files.canvas).toContainText(text);
  }
});
