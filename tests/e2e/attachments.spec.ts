import { truncate, writeFile } from 'node:fs/promises';
import { expect, test } from '../support/browser/easel';
import { attach, filesDrawer } from '../support/browser/files';
import { docx, file, PIXEL, withRotation } from '../support/samples/documents';
import { chinesePdf, pagedPdf } from '../support/samples/pdf';
import { call, lastText } from '../support/servers/model-server';
import { picturesIn } from '../support/servers/model-server/rules';

test('text, documents, tables and pictures each reach the model in their form', async ({
  easel,
  model,
  page,
}) => {
  const wide = await page.screenshot({ type: 'jpeg', clip: { x: 0, y: 0, width: 80, height: 20 } });
  const rows = Array.from({ length: 50 }, (_, n) => `Orléans;${n}\n`).join('');
  await attach(
    page,
    file('paper.pdf', chinesePdf('中文 report')),
    file('letter.docx', await docx('Dear reader')),
    file('towns.csv', Buffer.from(`\uFEFFtown;n\n${rows}Nîmes;50\n`, 'utf16le')),
    file('photo.jpg', withRotation(wide)),
  );
  await easel.composer.evaluate((composer) => {
    const holding = (name) => {
      const data = new DataTransfer();
      data.items.add(new File([`Text of ${name}`], name));
      return data;
    };
    const options = { bubbles: true, cancelable: true };
    composer.dispatchEvent(new DragEvent('drop', { ...options, dataTransfer: holding('dropped.txt') }));
    composer.dispatchEvent(new ClipboardEvent('paste', { ...options, clipboardData: holding('pasted.py') }));
  });
  model.reply({ toolCalls: [{ name: 'read_file', arguments: { path: 'towns.csv', start_line: 52 } }] });
  model.reply({ toolCalls: [{ name: 'search_files', arguments: { query: 'reader' } }] }, 'Read them');
  await easel.send('Look');
  await expect(easel.replies.last()).toContainText('Read them');

  const sent = lastText(model.requests[0]);
  for (const text of ['中文 report', 'Dear reader', 'Orléans;0', 'Text of dropped.txt', 'Text of pasted.py'])
    expect(sent).toContain(text);
  expect(sent).not.toContain('Nîmes');
  expect(lastText(model.requests[1])).toContain('Nîmes;50');
  expect(lastText(model.requests[2])).toBe('letter.docx:1: Dear reader');
  await expect(easel.messages).toContainText('51 rows');

  const { url } = model.requests[0].messages.at(-1).content.find((part) => part.image_url).image_url;
  const size = await page.evaluate(async (url) => {
    const { width, height } = await createImageBitmap(await (await fetch(url)).blob());
    return [width, height];
  }, url);
  expect(size).toEqual([20, 80]);
  expect(Buffer.from(url.split(',')[1], 'base64').includes('Exif')).toBe(false);
});

test('scans and pages go as pictures, and a text is not extracted again after a reload', async ({
  easel,
  model,
  page,
}) => {
  await attach(page, file('deed.pdf', pagedPdf(['Signed overleaf', null])));
  model.reply(call('read_file', { path: 'deed.pdf', pages: '1', as_image: true }), 'Seen');
  await easel.ask('Look');
  const drawn = { width: 1176, height: 1568 };
  expect(model.requests.slice(0, 2).map(picturesIn)).toMatchObject([[drawn], [drawn, drawn]]);

  await easel.saved();
  await page.reload();
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  model.reply(call('search_files', { query: 'signed over\\w+', regex: true }), 'Found');
  await easel.ask('Search');
  expect(lastText(model.requests.at(-1))).toContain('deed.pdf:2: [Page 1] Signed overleaf');
  expect(workers.join()).toContain('matching');
  expect(workers.join()).not.toContain('extract');
});

test('a figure that is too large for a provider is redrawn as it is sent', async ({ easel, model, page }) => {
  const base64 = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 9000, height: 90 });
    return canvas.toDataURL().split(',')[1];
  });
  model.reply(call('run_code', { language: 'bash', code: `echo ${base64} | base64 -d > wide.png` }), 'Seen');
  await easel.ask('Draw');
  expect(picturesIn(model.requests[1])).toMatchObject([{ type: 'png', width: 1568, height: 16 }]);
});

test('what a model cannot take is said before sending', async ({ easel, model, page }, info) => {
  model.reply(
    { status: 400, body: { error: { message: 'This model does not support image input.' } } },
    'No picture',
  );
  await attach(page, file('dot.png', PIXEL));
  await easel.ask('What is this?');
  await expect(easel.messages).toContainText('gets no picture of dot.png');

  await attach(
    page,
    file('again.png', PIXEL),
    file('scan.pdf', pagedPdf([null])),
    file('photo.heic', '\0\0\0\x18ftypheic\0\0\0\0'),
  );
  const warning = page.getByRole('alert').filter({ hasText: 'again.png' });
  await expect(warning).toContainText('cannot see pictures');
  await expect(warning).toContainText('so it gets scan.pdf without scanned page 1');
  await expect(warning).toContainText('photo.heic is a HEIC photo');

  const huge = info.outputPath('huge.bin');
  await writeFile(huge, '');
  await truncate(huge, 101 * 2 ** 20);
  await attach(page, huge);
  await expect(page.getByText('huge.bin is larger than the limit of 100 MB')).toBeVisible();

  await easel.button('Remove scan.pdf').click();
  await easel.saved();
  await page.reload();
  await expect(page.getByRole('list', { name: 'Attachments' }).getByRole('listitem')).toHaveText([
    /again/,
    /photo/,
  ]);

  await attach(page, ...Array.from({ length: 30 }, (_, n) => file(`minutes of meeting ${n}.txt`, 'Agreed')));
  const marked = page.getByRole('listitem').filter({ has: page.getByRole('img', { name: 'Warning' }) });
  await expect(easel.button('Remove minutes of meeting 29.txt')).toBeAttached();
  await expect(marked).toHaveText([/dot/, /again/, /photo/]);
  await expect(warning.getByText('photo.heic is a HEIC photo')).toBeInViewport({ ratio: 1 });
  model.reply('Only the minutes');
  await easel.ask('And these?');
  await expect(marked).toHaveText([/dot/, /again/, /photo/]);
  await expect(easel.messages.last()).toContainText('gets only the name of again.png');
});

test("an agent's Markdown file is previewed, linked and referenced", async ({ easel, model, page }) => {
  const files = filesDrawer(page);
  const content = `# Plan\n\n${'A step.\n\n'.repeat(40)}The end.`;
  const logo = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>';
  model.reply({
    toolCalls: [
      { name: 'write_file', arguments: { path: 'docs/plan.md', content } },
      { name: 'write_file', arguments: { path: 'logo.svg', content: logo } },
      ...['a', 'b', 'c'].map((name) => ({
        name: 'write_file',
        arguments: { path: `${name}.txt`, content: name },
      })),
    ],
  });
  model.reply(
    'See [the plan](docs/plan.md). ![Logo](sandbox:/mnt/data/logo.svg)\n\n```mermaid\nflowchart LR\n  A --> B\n```',
  );
  await easel.ask('Plan it');

  await expect(page.getByAltText('Logo')).toHaveJSProperty('naturalWidth', 40);
  await expect(page.getByAltText(/^Diagram/)).toBeVisible();
  const card = page.getByRole('region', { name: 'Preview of docs/plan.md' });
  await expect(card.getByRole('heading', { name: 'Plan' })).toBeVisible();
  expect(await card.evaluate((region) => region.scrollHeight > 2 * region.clientHeight)).toBe(true);
  await card.locator('..').getByRole('button', { name: 'View' }).click();
  await expect(files.canvas.getByRole('heading', { name: 'Plan' })).toBeVisible();
  await easel.button('Close canvas').click();
  await easel.button('the plan').click();
  await easel.button('Source').click();
  await expect(easel.editor).toContainText('# Plan');

  await expect(page.getByRole('list', { name: 'Files of this reply' }).getByRole('listitem')).toHaveCount(4);
  await easel.button('1 more file').click();
  await easel.button('Show c.txt').click();
  await expect(easel.editor).toHaveText('c');
  const downloading = page.waitForEvent('download');
  await easel.button('Download logo.svg').click();
  expect((await downloading).suggestedFilename()).toBe('logo.svg');

  model.reply('A square');
  await easel.composer.pressSequentially('Describe @lo');
  await expect(page.getByRole('option')).toHaveText(['logo.svg']);
  await easel.composer.press('Enter');
  await expect(easel.composer).toHaveValue('Describe @logo.svg ');
  await easel.composer.press('Enter');
  await expect(easel.replies.last()).toContainText('A square');
  expect(lastText(model.requests.at(-1))).toContain(logo);
});
