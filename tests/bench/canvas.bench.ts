import { expect, test } from '../support/easel';
import { measure, record } from './measure';

const LINES = 10_000;
const REVISIONS = 1000;
const EDITS_PER_REPLY = 111;
const TYPED = 'total = sum(price * count for price, count in rows) ';

const source = (name: string) =>
  Array.from({ length: LINES }, (_, line) => `${name}_${line} = compute(${line}, "row")\n`).join('');
const call = (name: string, input: object) => ({ name, arguments: [JSON.stringify(input)] });

test('A 10,000-line canvas with 1,000 revisions', async ({ easel, model, page }) => {
  test.setTimeout(600_000);
  const revision = (number: number) =>
    expect(page.getByText(`Revision ${number}`, { exact: true })).toBeVisible({ timeout: 120_000 });
  model.reply(
    { toolCalls: [call('open_canvas', { filename: 'big.py', content: source('value') })] },
    'Done.',
  );
  await easel.ask('Write it');
  for (let done = 1; done < REVISIONS; done += EDITS_PER_REPLY) {
    const toolCalls = Array.from({ length: EDITS_PER_REPLY }, (_, index) =>
      call('edit_canvas', { edits: [{ old_text: `(${done + index}, `, new_text: `(-${done + index}, ` }] }),
    );
    model.reply({ toolCalls }, 'Done.');
    await easel.send('Edit it');
    await revision(done + EDITS_PER_REPLY);
    await easel.idle();
  }
  await easel.saved();
  await page.reload();

  await easel.editor.press('ControlOrMeta+Home');
  const typing = await measure(page, async () => {
    await page.keyboard.type(TYPED, { delay: 60 });
    await revision(REVISIONS + 1);
  });
  record('Typing, main thread per key', typing.mainThreadMs / TYPED.length, 'ms', { atMost: 16 });
  record('Typing, longest task', typing.longestTaskMs, 'ms', { atMost: 100 });

  model.reply(
    { toolCalls: [{ name: 'edit_canvas', arguments: { new_content: source('result') } }] },
    'Done.',
  );
  const rewrite = await measure(page, async () => {
    await easel.send('Rewrite it');
    await expect(page.locator('.cm-line.cm-written').first()).toContainText('result_', { timeout: 60_000 });
    await easel.idle();
  });
  record('Full rewrite, longest task', rewrite.longestTaskMs, 'ms', { atMost: 100 });
  record('Full rewrite, main thread', rewrite.mainThreadMs, 'ms');
});
