import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { expect, test, type Easel } from '../../../../tests/support/browser/easel';
import { readPrintedPdf } from '../../../../tests/support/browser/printed-pdf';
import { MODEL } from '../../../../tests/support/servers/model-server';

const KEY = 'sk-test-0123456789abcdef';
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>';

async function exportAs(easel: Easel, format: string, without: string[] = []) {
  await easel.menu('Export transcript');
  const dialog = easel.page.getByRole('dialog', { name: 'Export transcript' });
  await dialog.getByRole('radio', { name: format }).click();
  for (const name of without) await dialog.getByRole('checkbox', { name }).uncheck();
  const [download] = await Promise.all([
    easel.page.waitForEvent('download'),
    dialog.getByRole('button', { name: 'Download' }).click(),
  ]);
  await expect(dialog).toBeHidden();
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return { name: download.suggestedFilename(), path, text: await readFile(path, 'utf8') };
}

test('Markdown holds the latest messages, follows the options and has no key', async ({
  easel,
  model,
  page,
}) => {
  await page.goto(`./#/connect?baseUrl=${encodeURIComponent(model.url)}&model=${MODEL}`);
  await page.getByLabel('API key').fill(KEY);
  await easel.button('Connect').click();
  model.reply({ toolCalls: [{ name: 'read_file', arguments: { path: 'ledger.txt' } }] }, 'It is **gone**.');
  await easel.ask(`My key is ${KEY}. Read <b>it</b>.`);

  const full = await exportAs(easel, 'Markdown');
  expect(full.name).toBe(`conversation-${page.url().split('/').at(-1)}.md`);
  expect(full.text).toMatch(
    /## User · \d{4}-\d\d-\d\d.*\(key removed\).*"path":"ledger.txt".*It is \*\*gone/s,
  );
  expect(full.text).not.toContain(KEY);
  expect(full.text).not.toContain('<b>');

  const other = await easel.newTab();
  model.reply('From the other tab');
  await other.ask('Again');
  await other.saved();
  await page.bringToFront();
  const brief = await exportAs(easel, 'Markdown', ['Include tool details', 'Include timestamps']);
  expect(brief.text).toContain('From the other tab');
  expect(brief.text).not.toMatch(/"path"|\d{4}-\d\d-\d\d/);
});

test('HTML stands alone, with code, math and images, and all of it prints', async ({
  easel,
  model,
  page,
}) => {
  const numbered = Array.from({ length: 150 }, (_, i) => `Line${i}’s سلام`);
  const wide = `print("${'wide '.repeat(60)}RightEdge")`;
  model.reply(`\`\`\`svg\n${SVG}\n\`\`\``);
  await easel.ask('<script>document.title = "ran"</script>');
  await easel.button('Open in Canvas').click();
  await expect(easel.button('Toggle canvas')).toHaveAttribute('aria-pressed', 'true');
  model.reply(`![shape](untitled.svg) $x^2$\n\n\`\`\`py\n${wide}\n\`\`\`\n\n${numbered.join('\n\n')}`);
  await easel.ask('More');

  const { name, path, text } = await exportAs(easel, 'HTML');
  expect(name).toMatch(/^conversation-.+\.html$/);
  expect(text).not.toMatch(/<script|url\((?!data:)|src="(?!data:)|<link/);

  const file = await page.context().newPage();
  await file.goto(pathToFileURL(path).href);
  await expect(file.locator('article').first()).toContainText('<script>document.title = "ran"</script>');
  await expect(file.getByRole('img', { name: 'shape' })).toHaveJSProperty('naturalWidth', 30);
  await expect(file.locator('.syntax-string').last()).toHaveCSS('color', 'rgb(23, 111, 48)');
  await expect(file.locator('.katex')).toBeVisible();
  expect(await file.evaluate(() => document.fonts.load('1em KaTeX_Main').then(({ length }) => length))).toBe(
    1,
  );

  const printed = await readPrintedPdf(await file.pdf());
  expect(printed.totalPages).toBeGreaterThan(3);
  expect(printed.text).toContain('RightEdge');
  expect(printed.text.match(/Line\d+’s/g)).toHaveLength(numbered.length);
  expect(printed.text.normalize('NFKC').match(/س/g)).toHaveLength(numbered.length);
});
