import type { Locator, Page } from '@playwright/test';
import { violationsOn } from '../../../../tests/support/browser/accessibility';
import { expect, test } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { HARD_PARTS, HARD_PDF } from '../../../../tests/support/samples/hard-pdf';
import { lines, pageReference, rows, samplePdf, text } from '../../../../tests/support/samples/pdf';
import { call } from '../../../../tests/support/servers/model-server';

const link = (top: number, action: string) => `/Subtype /Link /Rect [60 ${top} 200 ${top + 20}] ${action}`;

/** A number with a footnote mark, and a table in which each row has one amount. */
const FIGURES = [
  text(60, 140, 'Sales were 4,200^1^'),
  ...rows([60, 180, 300], 200, [
    ['Item', 'Paid in', 'Paid out'],
    ['Wages', '500', ''],
    ['Rent', '', '500'],
    ['Seeds', '', '20'],
  ]),
];

const REPORT = samplePdf(
  Array.from({ length: 40 }, (_, index) => ({
    content: lines(60, 76, [
      `This is sheet ${index + 1}.`,
      ...(index % 20 === 15 ? ['We grew more runner', 'beans than ever.'] : []),
    ]).concat(index === 1 ? FIGURES : []),
    box: index === 4 ? [0, 200, 800, 800] : undefined,
    annotations:
      index > 0
        ? []
        : [
            link(700, `/Dest [${pageReference(30)} /Fit]`),
            link(660, '/A << /S /URI /URI (https://seeds.test/list) >>'),
            link(620, '/A << /S /URI /URI (javascript:alert\\(1\\)) >>'),
            '/Subtype /Text /Name /#2f..#2fnamed-by-the-pdf /Rect [300 700 322 722] /T (Editor) /Contents (Check the sum)',
          ],
  })),
  { catalog: '/OpenAction << /S /JavaScript /JS (app.alert\\(1\\)) >>' },
);

async function upload(page: Page, contents: Record<string, Buffer>) {
  const files = filesDrawer(page);
  await files.open();
  await files.upload(contents);
  await files.close();
}

/** The parts of `HARD_PDF` whose square has ink in it, in a picture or canvas of its page. */
async function drawnParts(picture: Locator) {
  const inked = await picture.evaluate(async (source: HTMLCanvasElement, count) => {
    const context = new OffscreenCanvas(count * 50, 50).getContext('2d')!;
    context.drawImage(source, 0, 0, count * 50, 50);
    return Array.from({ length: count }, (_, index) =>
      context
        .getImageData(index * 50 + 8, 8, 34, 34)
        .data.some((value, at, all) => at % 4 === 0 && value < 100 && all[at + 3] > 200),
    );
  }, HARD_PARTS.length);
  return HARD_PARTS.filter((_, index) => inked[index]);
}

test('a PDF opens at a linked page, and is searched, zoomed and quoted', async ({ easel, model, page }) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await upload(page, { 'annual report.pdf': REPORT, 'other.txt': Buffer.from('Other') });
  model.reply(
    'See [the figures](annual report.pdf#page=12) and [the start](sandbox:/mnt/data/annual%20report.pdf#page=1), [this](other.txt) and [all](annual report.pdf).',
  );
  await easel.ask('Where is it?');
  const pages = page.getByRole('region', { name: 'Pages of annual report.pdf' });
  const field = page.getByRole('textbox', { name: 'Page', exact: true });
  const sheet = (number: number) => pages.getByText(`This is sheet ${number}.`);
  const overflow = () => pages.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);

  await easel.button('the figures').click();
  await expect(sheet(12)).toBeInViewport();
  await field.fill('99');
  await field.press('Enter');
  await expect(sheet(40)).toBeInViewport();
  await expect(field).toHaveValue('40');
  await easel.button('the figures').click();
  await expect(sheet(12)).toBeInViewport();
  await expect(sheet(25)).toHaveCount(0);
  await expect.poll(overflow).toBe(0);

  await pages.press('ControlOrMeta+f');
  await page.keyboard.type('RUNNER beans');
  await expect(page.getByRole('search').getByRole('status')).toHaveText('1 of 2');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('search').getByRole('status')).toHaveText('2 of 2');
  await expect(pages.locator('.highlight.selected')).toHaveText(['runner', 'beans']);
  await expect(field).toHaveValue('36');

  await easel.button('Add page to message').click();
  await expect(page.getByText('page 36', { exact: true })).toBeVisible();
  model.reply('Beans');
  await easel.ask('What is on it?');
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/page 36.*This is sheet 36/);

  await easel.button('the start').click();
  await expect(sheet(1)).toBeInViewport();
  const line = (await sheet(1).boundingBox())!;
  await page.mouse.move(line.x + 1, line.y + line.height / 2);
  await page.mouse.down();
  await page.mouse.move(line.x + line.width - 0.5, line.y + line.height / 2, { steps: 3 });
  await page.mouse.up();
  await expect(page.getByText('page 1', { exact: true })).toBeVisible();
  model.reply('A number');
  await easel.ask('And this?');
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/page 1\b.*This is sheet 1\./);

  await test.step('selected text keeps its raised marks and its columns', async () => {
    const waiting = page.getByRole('group', { name: 'Reference' }).last();
    const select = (words: string, pieces: number) =>
      pages.getByText(words).evaluate((first, count) => {
        const spans = [...first.parentElement!.children].filter((span) => span.textContent.trim());
        getSelection()!.setBaseAndExtent(first, 0, spans[spans.indexOf(first) + count - 1], 1);
      }, pieces);
    await select('Sales were', 2);
    await expect(waiting).toContainText('Sales were 4,2001');
    await expect(waiting.getByRole('superscript')).toHaveText('1');
    await select('Rent', 2);
    await expect(waiting.locator('th, td')).toHaveText(['Item', 'Paid in', 'Paid out', 'Rent', '', '500']);
  });

  await pages.locator('.textAnnotation').click();
  await expect(pages.getByText('Check the sum')).toBeVisible();
  await expect(pages.getByRole('link')).toHaveCount(2);
  await expect(pages.getByRole('link', { name: 'https://seeds.test/list' })).toHaveAttribute(
    'target',
    '_blank',
  );
  expect(await violationsOn(page)).toEqual([]);
  await pages.getByRole('link', { name: 'Go to another place' }).press('Enter');
  await expect(sheet(30)).toBeInViewport();

  await sheet(30).hover();
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expect.poll(overflow).toBeGreaterThan(0);
  const zoom = await easel.button(/%, Fit$/).innerText();
  await easel.button('this').click();
  await expect(pages).toBeHidden();
  await easel.button('all').click();
  await expect(sheet(30)).toBeInViewport();
  await expect(easel.button(/%, Fit$/)).toHaveText(zoom);
  await easel.button(/%, Fit$/).click();
  await page.setViewportSize({ width: 1100, height: 900 });
  await expect.poll(overflow).toBe(0);
  await expect(sheet(30)).toBeInViewport();
  expect(
    requests.filter((url) => /named-by-the-pdf|seeds\.test/.test(url) && !url.startsWith('data:')),
  ).toEqual([]);
});

test('scans, missing fonts and form values are drawn, and a bad PDF says what is wrong', async ({
  easel,
  model,
  page,
}) => {
  const locked = samplePdf([{}], { password: 'secret' });
  await upload(page, { 'hard.pdf': HARD_PDF, 'locked.pdf': locked, 'cut.pdf': HARD_PDF.subarray(0, 40) });
  model.reply(
    '[hard](/workspace/hard.pdf), [locked](locked.pdf), [cut](cut.pdf), [gone](sandbox:/workspace/gone.pdf)',
  );
  await easel.ask('List them');

  await easel.button('hard').click();
  await expect.poll(() => drawnParts(page.locator('.page canvas').first())).toEqual(HARD_PARTS);

  // A tab in the background gets no animation frames.
  model.reply(call('read_file', { path: 'hard.pdf', as_image: true }), 'Squares');
  await page.evaluate(() => void (window.requestAnimationFrame = () => 0));
  await easel.ask('Look at it');
  await easel.saved();
  await page.reload();
  const picture = easel.replies.last().getByRole('img', { name: /hard\.pdf/ });
  await expect(picture).toHaveJSProperty('naturalWidth', 1568);
  expect(await drawnParts(picture)).toEqual(HARD_PARTS);

  await easel.button('locked').click();
  await expect(page.getByText('It is protected by a password.')).toBeVisible();
  await expect(easel.button('Try again')).toBeHidden();
  await easel.button('cut').click();
  await expect(page.getByText('It is damaged, or not a PDF.')).toBeVisible();
  await easel.button('gone').click();
  await expect(page.getByText('There is no file named gone.pdf.')).toBeVisible();
  await expect.poll(() => page.workers().filter((worker) => /pdf/.test(worker.url())).length).toBe(0);
});
