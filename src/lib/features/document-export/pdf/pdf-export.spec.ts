import { readFile } from 'node:fs/promises';
import { popplerText } from '../../../../../tests/documents/programs';
import { expect, test, type Easel } from '../../../../../tests/support/browser/easel';
import { openCanvas } from '../../../../../tests/support/browser/open-canvas';
import { storedForOffline } from '../../../../../tests/support/browser/versions';

const ARTICLE = `# Tides

The sea rises twice a day,[^1] by $h = A \\cos t$. שלום

\`\`\`mermaid
flowchart LR
  Moon --> Tide
\`\`\`

[^1]: Because of the moon.

`;

async function choosePdf(easel: Easel): Promise<void> {
  await easel.button('Export').click();
  await easel.page.getByRole('menuitem', { name: 'PDF' }).click();
}

async function exportedText(easel: Easel): Promise<string> {
  const [download] = await Promise.all([easel.page.waitForEvent('download'), choosePdf(easel)]);
  expect(download.suggestedFilename()).toBe('tides.pdf');
  return popplerText(await readFile(await download.path()));
}

async function append(easel: Easel, text: string): Promise<void> {
  await easel.editor.press('Control+End');
  await easel.page.keyboard.insertText(text);
}

test.use({ withServiceWorker: true, onDisk: true });

test('a PDF fetches only the fonts that it needs, works offline, and offers to print without a font', async ({
  context,
  easel,
  model,
  page,
  site,
}) => {
  test.slow();
  await openCanvas(easel, model, 'tides.md', ARTICLE);
  await storedForOffline(page);
  const engines = () =>
    page.evaluate(async () => (await caches.keys()).flatMap((name) => /pdf-[\w-]+$/.exec(name) ?? []).sort());
  expect(await engines()).toEqual([]);
  const origins = new Set<string>();
  context.on(
    'request',
    (request) => request.url().startsWith('http') && origins.add(new URL(request.url()).origin),
  );

  expect(await exportedText(easel)).toMatch(/Tides.*The sea rises.*שלום.*Because of the moon/s);
  expect(await engines()).toEqual(['pdf-export', 'pdf-fonts-scripts']);
  expect([...origins]).toEqual([new URL(site.url).origin]);

  await site.stop();
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache');
  await page.reload();
  await append(easel, 'Written offline. ');
  expect(await exportedText(easel)).toMatch(/שלום.*Written offline/s);

  await append(easel, '汉');
  await choosePdf(easel);
  const status = page.getByRole('region', { name: 'Export status' });
  await expect(status.getByRole('alert')).toContainText('The font for 汉 (U+6C49) is not on this device.');
  await status.getByRole('button', { name: 'Print' }).click();
  await expect(page.locator('iframe[srcdoc*="Written offline. 汉"]')).toBeAttached();

  await easel.editor.press('Control+End');
  await page.keyboard.press('Backspace');
  await append(easel, 'ሰ');
  model.reply(
    { toolCalls: [{ name: 'export_file', arguments: { path: 'tides.md', format: 'pdf' } }] },
    'Sorry.',
  );
  await easel.ask('As a PDF, please');
  await expect(easel.replies.last()).toContainText('Sorry.');
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/Easel has no font for ሰ \(U\+1230\)\. .*Print/);
});
