import { expect, test } from '../support/easel';
import { measure, record, settle } from './measure';

const LINES = 10_000;
const REVISIONS = 1000;
const CALLS_PER_REPLY = 100;
const TYPED = 'total = sum(price * count for price, count in rows) ';

const source = (name: string) =>
  Array.from({ length: LINES }, (_, line) => `${name}_${line} = compute(${line}, "row")\n`).join('');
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

  await easel.editor.press('ControlOrMeta+Home');
  // Opening a script starts Python, which takes a core for some seconds.
  await page.waitForFunction(() => performance.getEntriesByName('python-spare-ready').length > 0);
  await settle(page);
  const typing = await measure(page, async () => {
    await page.keyboard.type(TYPED, { delay: 60 });
    await shows('[aria-label="Canvas pane"] header', `${REVISIONS + 1}`);
  });
  record('Typing, main thread per key', typing.mainThreadMs / TYPED.length, 'ms', { atMost: 16 });
  record('Typing, longest task', typing.longestTaskMs, 'ms', { atMost: 100 });

  model.reply(
    { toolCalls: [{ name: 'edit_canvas', arguments: { new_content: source('result') } }] },
    'Done.',
  );
  await easel.composer.fill('Rewrite it');
  const rewrite = await measure(page, async () => {
    await page.keyboard.press('Enter');
    await shows('.cm-line.cm-written', 'result_');
    await shows('[aria-label="Transcript"][aria-busy="false"]', '');
  });
  record('Full rewrite, longest task', rewrite.longestTaskMs, 'ms', { atMost: 100 });
  record('Full rewrite, main thread', rewrite.mainThreadMs, 'ms');
});
