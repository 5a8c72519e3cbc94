import type { Page } from '@playwright/test';
import { expect, test } from '../../../../tests/support/browser/easel';
import { downloadedText, openCanvas } from '../../../../tests/support/browser/open-canvas';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

/** Fills the system's clipboard. With `picture`, it also holds a PNG. */
function fill(page: Page, parts: Record<string, string>, picture = false) {
  return page.evaluate(
    async ({ parts, picture }) => {
      const canvas = new OffscreenCanvas(40, 20);
      canvas.getContext('2d')!.fillRect(0, 0, 40, 20);
      const item = new ClipboardItem({
        ...parts,
        ...(picture && { 'image/png': await canvas.convertToBlob() }),
      });
      await navigator.clipboard.write([item]);
    },
    { parts, picture },
  );
}

function copied(page: Page, type: string) {
  return page.evaluate(async (type) => {
    const [item] = await navigator.clipboard.read();
    return item?.types.includes(type) ? (await item.getType(type)).text() : '';
  }, type);
}

test('a paste gives Markdown, is one step of Undo, fetches nothing, and is plain where it should be', async ({
  easel,
  model,
  page,
}) => {
  await openCanvas(easel, model, 'a.md', '```\n\n```\n\nStart');
  const requests: string[] = [];
  page.on('request', (request) => request.url().includes('tracker') && requests.push(request.url()));
  const html = `<p>Some <b>bold</b> words<img alt="dot" src="${model.url}/tracker.png"></p>`;
  await fill(page, { 'text/html': html, 'text/plain': 'Some bold words' }, true);
  await easel.editor.press('Control+End');
  await page.keyboard.type(' ');
  await page.keyboard.press('Control+v');
  await expect(easel.editor).toContainText('bold');
  await page.keyboard.type('!');
  expect(await downloadedText(easel)).toContain(`Start Some **bold** words![dot](${model.url}/tracker.png)!`);
  for (const key of ['z', 'z', 'Shift+v', 'Home']) await page.keyboard.press(`Control+${key}`);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Control+v');

  await fill(page, { 'text/plain': 'https://example.com/' });
  for (const key of ['End', 'Shift+ArrowLeft', 'v']) await page.keyboard.press(`Control+${key}`);
  expect(await downloadedText(easel)).toBe(
    '```\nSome bold words\n```\n\nStart Some bold [words](https://example.com/)',
  );
  expect(requests).toEqual([]);
});

test('a pasted or dropped picture becomes a file, and a copy holds it and pastes back exactly', async ({
  easel,
  model,
  page,
}) => {
  await openCanvas(easel, model, 'a.md', 'Title\n===\n\n* __One__\n\n');
  await fill(page, {}, true);
  await easel.editor.press('Control+End');
  await page.keyboard.press('Control+v');
  const text = 'Title\n===\n\n* __One__\n\n![Picture](a-picture.png)';
  await expect.poll(() => downloadedText(easel)).toBe(text);

  await page.keyboard.press('Control+a');
  await page.keyboard.press('Control+x');
  await expect
    .poll(() => copied(page, 'text/html'))
    .toMatch(/<h1>Title<\/h1><ul><li><strong>One.*<img src="data:image\/png/);
  expect(await copied(page, 'text/plain')).toBe(text);
  await page.keyboard.press('Control+v');
  expect(await downloadedText(easel)).toBe(text);

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(
      new File(['<svg xmlns="http://www.w3.org/2000/svg"/>'], 'my logo.svg', { type: 'image/svg+xml' }),
    );
    return data;
  });
  const { x, y } = (await easel.editor.getByText('One').boundingBox())!;
  await easel.editor.dispatchEvent('drop', { dataTransfer, clientX: x + 300, clientY: y + 8 });
  await expect.poll(() => downloadedText(easel)).toMatch(/One.*!\[my logo\]\(my%20logo.svg\)/);
});

test('a reply is copied as rich text, whole or in part, without the colours of the theme', async ({
  easel,
  model,
  page,
}) => {
  const reply =
    '## Plan\n\nA **bold** $x^2$ step.\n\n- One\n- Two\n\n| a |\n| - |\n| b |\n\n```js\nlet c;\n```\n\nEnd';
  model.reply(reply);
  await easel.ask('Plan');
  await expect(easel.replies.locator('.katex')).toBeVisible();
  await easel.replies.getByRole('button', { name: 'Copy' }).last().click();
  await expect.poll(() => copied(page, 'text/html')).toMatch(/<h2>Plan<\/h2><p>A <strong>bold.*<table/);
  expect(await copied(page, 'text/plain')).toBe(reply);

  await easel.replies.locator('.markdown').selectText();
  await page.keyboard.press('Control+c');
  const html = await copied(page, 'text/html');
  expect(html).toMatch(
    /<h2>Plan<\/h2>.*<strong>bold<\/strong> .*\$x\^2\$.* step.*<li>One<\/li>.*<td.*let c;/s,
  );
  expect(html).not.toMatch(/color|Open in Canvas|JavaScript/);
  expect(await copied(page, 'text/plain')).toContain('A bold $x^2$ step.');
  await openCanvas(easel, model, 'a.md', '');
  await easel.editor.press('Control+v');
  await expect
    .poll(() => downloadedText(easel))
    .toBe(reply.replace('| - |', '| --- |').replace('js', 'javascript'));

  await easel.replies.first().getByText('bold').click();
  await easel.replies.first().getByText('bold').selectText();
  await page.keyboard.press('Control+c');
  expect(await copied(page, 'text/html')).toMatch(/(?:^|>)<strong>bold<\/strong>(?:<\/body>|$)/);
});

test('a paste into a cell leaves the table whole', async ({ easel, model, page }) => {
  await openCanvas(easel, model, 'a.md', '| A | B |\n| - | - |\n| one | two |\n');
  await easel.editor.getByText('one').click();
  await page.keyboard.press('End');
  await fill(page, { 'text/html': '<p>a|<b>b</b></p><p>c</p>', 'text/plain': 'a|b\nc' });
  await page.keyboard.press('Control+v');
  await expect.poll(() => downloadedText(easel)).toContain('a\\|**b**<br>c');
  await page.keyboard.press('Control+Shift+v');
  const [, , row, ...rest] = (await downloadedText(easel)).split('\n');
  expect(row).toContain('a\\|**b**<br>ca\\|b<br>c');
  expect([row!.split(/(?<!\\)\|/).length, rest]).toEqual([4, ['']]);
});

test('a selection across replies keeps its tasks, numbers, alignment and footnotes', async ({
  easel,
  model,
  page,
}) => {
  const table = '| a | b |\n| :-: | --: |\n| 1 | 2 |';
  model.reply(
    `1. Skipped\n2. [x] Begun[^a]\n3. [ ] Open\n\n${table}\n\n[^a]: First`,
    'Ended[^a] here\n\n[^a]: Second',
  );
  await easel.ask('One');
  await easel.ask('Two');
  const end = await easel.replies.getByText('Ended').elementHandle();
  await easel.replies.getByText('Begun').click({ position: { x: 4, y: 8 } });
  await easel.replies
    .getByText('Begun')
    .evaluate((start, end) => getSelection()!.setBaseAndExtent(start, 0, end!, end!.childNodes.length), end);
  await page.keyboard.press('Control+c');
  await openCanvas(easel, model, 'a.md', '');
  await easel.editor.press('Control+v');
  await expect.poll(() => downloadedText(easel)).toContain(`2. [x] Begun[^1]\n3. [ ] Open\n\n${table}`);
  expect(await downloadedText(easel)).toContain('Ended[^2] here\n\n[^1]: First\n\n[^2]: Second');
});

test('a selection in a reply brings its footnotes along', async ({ easel, model, page }) => {
  model.reply('Tides turn.[^a] Twice.\n\nSo it goes.[^b]\n\n[^a]: By the *moon*.\n[^b]: Unrelated.');
  await easel.ask('Tides?');
  await easel.replies.getByText('Tides turn.').click({ position: { x: 4, y: 8 } });
  await easel.replies.getByText('Tides turn.').selectText();
  await page.keyboard.press('Control+c');
  await openCanvas(easel, model, 'a.md', '');
  await easel.editor.press('Control+v');
  await expect.poll(() => downloadedText(easel)).toBe('Tides turn.[^1] Twice.\n\n[^1]: By the *moon*.');
});
