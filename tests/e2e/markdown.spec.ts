import AxeBuilder from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { expect, test } from '../support/browser/easel';
import { gate } from '../support/servers/model-server';

const CODE = 'import sys\n\nfoo = "\\(bar\\)"  # $1 <unistd.h>';
const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

test('a reply is typeset, and its code can be copied or opened', async ({ easel, model, page }) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  model.reply(
    [
      'Pay **$1.50** each, earn $1.50. 含**「重点」**内容',
      '$x+y$ and \\(x^2\\), but not $\\nope$',
      '\\[\nE=mc^2\n\\]',
      '| One | Two |\n|---|--:|\n| a<br>b | $P(A|B)$ |',
      '- [x] Read\n- [ ] Write',
      '1. API مرحبا بالعالم',
      'A claim[^1]\n\n[^1]: Its source',
      fence('py', CODE),
    ].join('\n\n'),
  );
  await easel.ask('Show me');
  const reply = easel.replies;

  await expect(reply).toContainText('Pay $1.50 each, earn $1.50. 含「重点」内容');
  await expect(reply.locator('strong')).toHaveText(['$1.50', '「重点」']);
  await expect(reply.locator('.katex annotation')).toHaveText(['x+y', 'x^2', 'E=mc^2', 'P(A|B)']);
  await expect(reply.locator('.katex-display')).toHaveCount(1);
  await expect(reply.getByTitle(/Undefined control sequence/)).toHaveText('\\nope');
  await expect(reply.getByRole('cell')).toHaveCount(2);
  expect(await reply.getByRole('cell').first().innerText()).toBe('a\nb');
  await expect(reply.getByRole('checkbox', { checked: true })).toHaveCount(1);

  await expect(reply.getByRole('listitem').last()).toHaveCSS('direction', 'rtl');

  const copied = async (selected: Locator) => {
    await selected.selectText();
    await page.keyboard.press('ControlOrMeta+c');
    return page.evaluate(() => navigator.clipboard.readText());
  };
  expect(await copied(reply.locator('p').nth(1))).toBe('$x+y$ and $x^2$, but not \\nope');
  expect((await copied(reply.locator('.katex-display .katex-html'))).trim()).toBe('$$E=mc^2$$');

  const block = reply.locator('.code-block');
  await expect(block.locator('.syntax-keyword')).toHaveText('import');
  expect(await block.locator('code').textContent()).toBe(CODE);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).include('.markdown').analyze()).violations).toEqual([]);
  }

  await block.getByRole('button', { name: 'Copy' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(CODE);
  await block.getByRole('button', { name: 'Open in Canvas' }).click();
  await expect(easel.editor).toContainText('import sys');
});

test('markup stays text, and only files of the workspace load as images', async ({ easel, model }) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>';
  const table = '<table><tr><td><img src=x onerror="document.title=1"></td></tr></table>';
  model.reply(fence('svg', svg));
  await easel.ask('Draw');
  await easel.button('Open in Canvas').click();
  await expect(easel.button('Toggle canvas')).toHaveAttribute('aria-pressed', 'true');

  model.reply(
    [
      table,
      `![remote](${model.url}/pixel.png) [script](javascript:alert(1)) $\\href{${model.url}}{x}$`,
      '![local](untitled.svg) ![gone](missing.png)',
      fence('mermaid', 'pie\n"A": 3\n"B": 2'),
    ].join('\n\n'),
  );
  await easel.ask('More');
  const reply = easel.replies.last();

  await expect(reply).toContainText(table);
  await expect(reply).toContainText('[script](javascript:alert(1))');
  await expect(reply.locator('.katex')).toBeVisible();
  await expect(reply.getByRole('link')).toHaveText(['remote']);
  await expect(reply.getByRole('img', { name: 'local' })).toHaveJSProperty('naturalWidth', 30);
  await expect(reply.getByText('gone')).toBeVisible();
  const chart = (await reply.getByRole('img', { name: /^Diagram/ }).getAttribute('src'))!;
  expect(await (await fetch(chart)).text(), 'slices have strong colours').toMatch(/#16827a.*#b85c1c/s);
  expect(model.traffic.map(({ path }) => path).join()).not.toContain('pixel');
});

test('links to notes and headings stay in their own reply, however long', async ({ easel, model, page }) => {
  const rows = Array.from({ length: 400 }, (_, i) => `| ${i} | ${i * i} |`).join('\n');
  for (const [name, body] of [
    ['First', ''],
    ['Second', `| n | Square |\n|-|-|\n${rows}`],
  ]) {
    model.reply(`[Go](#end) on[^a]\n\n${body}\n\n## End\n\n[^a]: ${name} note`);
    await easel.ask('Write');
  }
  const reply = easel.replies.last();
  const address = page.url();
  const mention = reply.getByRole('button', { name: 'Footnote 1', exact: true });
  await expect(reply.locator('tr')).toHaveCount(401);

  await mention.click();
  await expect(page.locator(':focus')).toContainText('Second note');
  await expect(page.locator(':focus')).toBeInViewport();
  await reply.getByRole('button', { name: 'Back from footnote 1' }).click();
  await expect(mention).toBeInViewport();
  await reply.getByRole('button', { name: 'Go', exact: true }).click();
  await expect(reply.getByRole('heading', { name: 'End' })).toBeFocused();
  await expect(reply.getByRole('heading', { name: 'End' })).toBeInViewport();
  expect(page.url()).toBe(address);
});

test('on a phone, deep nesting stays on screen and a wide equation clears its number', async ({
  easel,
  model,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  model.reply(`${'> '.repeat(40)}Quoted\n\n${'- '.repeat(40)}Listed\n\n$$${'x+'.repeat(30)}z \\tag{7}$$`);
  await easel.ask('Show me');
  const boxOf = async (part: Locator) => (await part.boundingBox())!;
  for (const word of ['Quoted', 'Listed']) {
    const { x, width } = await boxOf(easel.replies.getByText(word));
    expect(width).toBeGreaterThan(100);
    expect(x + width).toBeLessThan(390);
  }
  const formula = easel.replies.locator('.katex-html');
  const [end, number] = [await boxOf(formula.getByText('z')), await boxOf(formula.getByText('7'))];
  expect(number.x).toBeGreaterThan(end.x + end.width);
});

test('a long table and code block stream into what a reload shows', async ({ easel, model, page }) => {
  const lines = (make: (index: number) => string) =>
    Array.from({ length: 150 }, (_, i) => make(i)).join('\n');
  const code = lines((i) => `total += ${i}`);
  const [inBold, inCode] = [gate(), gate()];
  const table = `ld**\n\n| n | Square |\n|---|---|\n${lines((i) => `| ${i} | ${i * i} |`)}\n\n`;
  model.reply({
    text: ['In **bo', inBold, table, '```py\n', code.slice(0, 999), inCode, code.slice(999), '\n```'],
  });
  await easel.send('Go');
  const reply = easel.replies.locator('.markdown');

  await expect(reply.locator('strong')).toHaveText('bo');
  inBold.release();
  await expect(reply.locator('.syntax-number').nth(70)).toHaveText('70');
  inCode.release();
  await easel.idle();
  await expect(reply.locator('.syntax-number')).toHaveCount(150);
  await expect(reply.locator('tr')).toHaveCount(151);
  expect(await reply.locator('code').textContent()).toBe(code);

  const streamed = await reply.textContent();
  await easel.saved();
  await page.reload();
  await expect(reply.locator('.syntax-number')).toHaveCount(150);
  expect(await reply.textContent()).toBe(streamed);
});
