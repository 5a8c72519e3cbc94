import { expect, test } from '../support/browser/easel';
import { filesDrawer } from '../support/browser/files';
import { pagedPdf } from '../support/samples/pdf';
import { measure, medians, record, settle, traced } from './measure';

const ROUNDS = 5;
const WHEEL_STEPS = 150;

const report = (length: number) =>
  pagedPdf(
    Array.from({ length }, (_, page) =>
      Array.from(
        { length: 45 },
        (_, line) =>
          `Page ${page + 1}, line ${line + 1}: the plots by the gate were dug, sown and watered in good time.`,
      ).join('\n'),
    ),
  );

test('A PDF of 500 pages', async ({ easel, model, page }) => {
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'note.txt': 'A note', 'short.pdf': report(50), 'long.pdf': report(500) });
  await files.close();
  model.reply('[note](note.txt), [short](short.pdf), [long](long.pdf)');
  await easel.ask('List the files');

  /** The milliseconds from a click on the link until the first page is drawn and has its text. */
  async function open(name: string) {
    await easel.button('note').click();
    await expect(easel.editor).toBeVisible();
    await settle(page);
    return traced(page, () =>
      easel.button(name).evaluate(async (link: HTMLElement) => {
        const start = performance.now();
        link.click();
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector('.page[data-loaded] .textLayer span'));
        return performance.now() - start;
      }),
    );
  }

  await open('short');
  const [short, long] = await medians(
    ROUNDS,
    () => open('short'),
    () => open('long'),
  );

  const pages = page.getByRole('region', { name: 'Pages of long.pdf' });
  await pages.hover();
  const { longestTaskMs } = await measure(page, async () => {
    for (let step = 0; step < WHEEL_STEPS; step++) await page.mouse.wheel(0, step % 10 === 9 ? 15_000 : 300);
    await page.waitForFunction(() => !document.querySelector('.page.loading'), null, { polling: 100 });
  });
  expect(await pages.evaluate(({ scrollTop, scrollHeight }) => scrollTop / scrollHeight)).toBeGreaterThan(
    0.25,
  );

  record('First page of 50', short, 'ms');
  record('First page of 500', long, 'ms');
  record('500 pages against 50', long / short, '×', { atMost: 2 });
  record('Scrolling, longest task', longestTaskMs, 'ms', { atMost: 100 });
  record('Pages that stay drawn', await pages.locator('.page:has(canvas)').count(), 'pages', { atMost: 10 });
});
