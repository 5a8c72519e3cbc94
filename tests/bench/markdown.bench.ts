import { test } from '../support/browser/easel';
import { filesDrawer } from '../support/browser/files';
import { measure, record } from './measure';
import { LAST_WORD } from './replies';

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** Each text at a share of its full size. */
const TEXTS = {
  'a line of 1 MB': (share: number) => 'Some **bold** words '.repeat(50_000 * share),
  '2,000 formulas': (share: number) => lines(2000 * share, (index) => `So $x_{${index}} = \\frac{a}{b}$.`),
  'a table of 5,000 rows': (share: number) =>
    `| n | Square | Remark |\n|-|-|-|\n${lines(5000 * share, (n) => `| ${n} | ${n * n} | **Row** ${n} |`)}`,
  '5,000 paragraphs': (share: number) => lines(5000 * share, (n) => `Some **bold** words, ${n}.\n`),
  'quotes that step down, 500 kB': (share: number) => {
    const depth = Math.round(1000 * Math.sqrt(share));
    return lines(depth, (index) => `${'>'.repeat(depth - index)} a`);
  },
};

for (const [name, textOf] of Object.entries(TEXTS)) {
  test(`Preview ${name}`, async ({ page }) => {
    const files = filesDrawer(page);
    await page.goto('./');
    await files.open();
    // Markdown opens in Preview for someone who has chosen Source.
    await files.upload({ 'choice.md': 'Text' });
    await files.view('choice.md');
    await page.getByRole('button', { name: 'Source' }).click();
    await page.getByRole('button', { name: 'Close canvas' }).click();
    const shares = { 'first.md': 0.01, 'tenth.md': 0.1, 'whole.md': 1 };
    const costs = [];
    for (const [path, share] of Object.entries(shares)) {
      await files.upload({ [path]: `${textOf(share)}\n\n${LAST_WORD} $z$` });
      costs.push(
        await measure(page, async () => {
          await files.view(path);
          await page.waitForFunction(
            () =>
              document
                .querySelector('.markdown > :last-child p:last-child .katex, .markdown > p:last-child .katex')
                ?.textContent.startsWith('z'),
            null,
            { polling: 200, timeout: 0 },
          );
        }),
      );
      await page.getByRole('button', { name: 'Close canvas' }).click();
    }
    const [, tenth, whole] = costs;
    record('Main thread', whole.mainThreadMs, 'ms');
    record('Against a tenth of it', whole.mainThreadMs / tenth.mainThreadMs, '×', { atMost: 12 });
    record('Longest task', whole.longestTaskMs, 'ms', { atMost: 250 });
  });
}
