import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { popplerText } from '../../../../tests/documents/programs';
import { expect, test, type Easel } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { openCanvas } from '../../../../tests/support/browser/open-canvas';
import { WIDE_TABLES } from '../../../../tests/support/samples/wide-tables';

const ARTICLE = `---
author: Unprinted
---
# The orchard in spring

Blossom came **early** this year[^1], and the yield follows $y = a x^2$. Most trees were in flower within a week.

![Photo](photo.jpg) ![Chart](chart.svg) ![Lost](lost.png)

## Counting

| Tree | Count |
| --- | --: |
| Apple | 12 |

\`\`\`mermaid
flowchart LR
  %% Unprinted
  Bud --> Blossom --> Fruit
\`\`\`

\`\`\`python
def count(trees):
    return len(trees)
\`\`\`

[^1]: By nine days.

`;
const CHART =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 60"><!-- Private --><metadata>Private</metadata><rect xmlns:e="urn:editor" e:file="Private" width="50" height="60" fill="teal"/></svg>';

/** A JPEG of 80 by 40 pixels, whose metadata says that it lies on its side and where it was taken. */
async function photo(page: Page): Promise<Uint8Array> {
  const plain = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(80, 40);
    canvas.getContext('2d')!.fillRect(0, 0, 80, 40);
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: 'image/jpeg' })).arrayBuffer())];
  });
  const exif = Buffer.from(
    'Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0At home',
    'latin1',
  );
  return new Uint8Array([0xff, 0xd8, 0xff, 0xe1, 0, exif.length + 2, ...exif, ...plain.slice(2)]);
}

async function chooseWebPage(easel: Easel): Promise<void> {
  await easel.button('Export').click();
  await easel.page.getByRole('menuitem', { name: 'Web page' }).click();
}

test('the web page stands alone, with all that was typed, and says what it left out', async ({
  easel,
  model,
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await openCanvas(easel, model, 'orchard.md', ARTICLE);
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'photo.jpg': await photo(page), 'chart.svg': CHART });
  await files.close();
  await easel.editor.press('Control+End');
  await page.keyboard.type('Just typed');

  const [download] = await Promise.all([page.waitForEvent('download'), chooseWebPage(easel)]);
  expect(download.suggestedFilename()).toBe('orchard.html');
  const status = page.getByRole('region', { name: 'Export status' });
  await expect(status.getByRole('listitem')).toHaveText([
    'The picture lost.png was left out. There is no such file.',
  ]);
  await status.getByRole('button', { name: 'Dismiss' }).click();
  await expect(status).toHaveCount(0);

  const path = test.info().outputPath('orchard.html');
  await download.saveAs(path);
  expect(await readFile(path, 'utf8')).not.toMatch(/<script|Unprinted/);
  const requests: string[] = [];
  const reader = await page.context().newPage();
  reader.on('request', (request) => requests.push(request.url()));
  await reader.goto(pathToFileURL(path).href);
  await expect(reader).toHaveTitle('The orchard in spring');
  await expect(reader.locator('main')).toContainText(/Lost.*Apple.*By nine days.*Just typed/s);
  await expect(reader.locator('.katex')).toBeVisible();
  await expect(reader.locator('.syntax-keyword').first()).toHaveText('def');
  await expect(reader.getByAltText('Chart', { exact: true })).toHaveJSProperty('naturalWidth', 120);
  await expect(reader.getByAltText('Photo')).toHaveJSProperty('naturalWidth', 40);
  const content = async (alt: string | RegExp) =>
    atob((await reader.getByAltText(alt).getAttribute('src'))!.split(',')[1]!);
  expect(await content('Photo')).not.toContain('At home');
  expect(await content(/^Chart$/)).not.toContain('Private');
  expect(await content(/^Diagram/), 'has the light theme’s colours').toContain('#e3f1ef');
  expect(requests).toEqual([pathToFileURL(path).href]);
});

test('an export can be cancelled, and then started from the palette', async ({ easel, model, page }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/mermaid.min*', (route) => held.then(() => route.continue()));
  await openCanvas(easel, model, 'orchard.md', ARTICLE);
  const names: string[] = [];
  page.on('download', (download) => names.push(download.suggestedFilename()));
  await chooseWebPage(easel);
  const status = page.getByRole('region', { name: 'Export status' });
  await expect(status).toContainText('Picture 4 of 4');
  await status.getByRole('button', { name: 'Cancel' }).click();
  await expect(status).toHaveCount(0);
  release();

  await easel.composer.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill('Export as Web');
  await page.getByRole('option', { name: 'Export as Web page' }).click();
  await expect(status).toContainText('Exported orchard.html');
  await expect.poll(() => names).toEqual(['orchard.html']);
});

test('a second export leaves the first running', async ({ easel, model, page }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/mermaid.min*', (route) => held.then(() => route.continue()));
  await openCanvas(easel, model, 'orchard.md', ARTICLE);
  const names: string[] = [];
  page.on('download', (download) => names.push(download.suggestedFilename()));
  await chooseWebPage(easel);
  await easel.button('Export').click();
  await page.getByRole('menuitem', { name: 'Word' }).click();
  const status = page.getByRole('region', { name: 'Export status' });
  await expect(status.getByRole('status')).toContainText([
    'Exporting orchard.html',
    'Exporting orchard.docx',
  ]);
  release();
  await expect(status.getByRole('status')).toContainText(['Exported orchard.html', 'Exported orchard.docx']);
  await expect.poll(() => names.toSorted()).toEqual(['orchard.docx', 'orchard.html']);
});

test('wide tables in a UTF-16 file are printed with their numbers whole', async ({ easel, page }) => {
  const address = `| Source | Sum |\n| - | - |\n| ${'x'.repeat(200)} | 1,234,567 |`;
  const text = [...WIDE_TABLES.map(({ markdown }) => markdown), address].join('\n\n');
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'sums.md': Buffer.from(`\ufeff${text}`, 'utf16le') });
  await files.view('sums.md');
  const [download] = await Promise.all([page.waitForEvent('download'), chooseWebPage(easel)]);
  const reader = await page.context().newPage();
  await reader.setContent(await readFile(await download.path(), 'utf8'));
  const printed = await popplerText(await reader.pdf(), '-raw');
  expect(printed.split(/\s/)).toEqual(
    expect.arrayContaining([...WIDE_TABLES.flatMap(({ cells }) => cells), '1,234,567']),
  );
  expect(printed.match(/x/g)).toHaveLength(200);
});

test('the card of an article is short while the canvas shows the article', async ({ easel, model, page }) => {
  await openCanvas(easel, model, 'orchard.md', ARTICLE);
  const card = page.getByRole('region', { name: 'Preview of orchard.md' });
  await expect(card).toContainText(/^The orchard in spring\s*Blossom came early/);
  await expect(card).not.toContainText('Counting');
  await easel.button('Close canvas').click();
  await expect(card).toContainText('Counting');
  await easel.button('View').click();
  await expect(card).not.toContainText('Counting');
});
