import { expect, test } from '../support/browser/easel';
import { measure, record, settle } from './measure';
import { spareIsReady } from './running';

const LINES = 10_000;
const FEW_LINES = 100;
const REVISIONS = 1000;
const CALLS_PER_REPLY = 100;
const TYPED = 'total = sum(price * count for price, count in rows) ';

const source = (name: string, length = LINES) =>
  Array.from({ length }, (_, line) => `${name}_${line} = compute(${line}, "row")\n`).join('');
const call = (name: string, input: object) => ({ name, arguments: [JSON.stringify(input)] });

test('A 10,000-line canvas with 1,000 revisions', async ({ easel, model, page }) => {
  const revision = (number: number) =>
    expect(page.getByText(`Revision ${number}`, { exact: true })).toBeVisible({ timeout: 120_000 });
  // The history is made while the file is short, which is many times quicker. Its last revision makes it long.
  const calls = Array.from({ length: REVISIONS }, (_, index) =>
    call('open_canvas', {
      filename: 'big.py',
      content: index < REVISIONS - 1 ? `x = ${index}\n` : source('value'),
    }),
  );
  for (let done = 0; done < REVISIONS; done += CALLS_PER_REPLY) {
    model.reply({ toolCalls: calls.slice(done, done + CALLS_PER_REPLY) }, 'Done.');
    await easel.send('Go on');
    await revision(done + CALLS_PER_REPLY);
    await easel.idle();
  }
  await easel.saved();
  await page.reload();

  // A failing `expect` snapshots the whole page, which would count as a long task.
  const shows = (selector: string, text: string) =>
    page.waitForFunction(
      ([css, wanted]) => document.querySelector(css)?.textContent.includes(wanted),
      [selector, text],
      { polling: 100, timeout: 60_000 },
    );

  async function type() {
    await easel.editor.press('ControlOrMeta+Home');
    await settle(page);
    return measure(page, () => page.keyboard.type(TYPED, { delay: 100 }));
  }

  async function rewrite(name: string, lines: number) {
    model.reply(
      { toolCalls: [{ name: 'edit_canvas', arguments: { new_content: source(name, lines) } }] },
      'Done.',
    );
    await easel.composer.fill('Rewrite it');
    await settle(page);
    return measure(page, async () => {
      await page.keyboard.press('Enter');
      await shows('.cm-line:has(.cm-inserted)', `${name}_`);
      await shows('[aria-label="Transcript"][aria-busy="false"]', '');
    });
  }

  // Opening a script starts Python, which takes a core for some seconds.
  await spareIsReady(page);
  const long = await type();
  const revising = await measure(page, () => shows('[aria-label="Canvas pane"] header', `${REVISIONS + 1}`));
  const { longestTaskMs, mainThreadMs } = await rewrite('result', LINES);
  await rewrite('short', FEW_LINES);
  const short = await type();

  record('A key, main thread', long.mainThreadMs / TYPED.length, 'ms');
  record(`A key, against ${FEW_LINES} lines`, long.mainThreadMs / short.mainThreadMs, '×');
  record('Typing, longest task', Math.max(long.longestTaskMs, revising.longestTaskMs), 'ms', { atMost: 100 });
  record('Full rewrite, longest task', longestTaskMs, 'ms', { atMost: 100 });
  record('Full rewrite, main thread', mainThreadMs, 'ms');
});
