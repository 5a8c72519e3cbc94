import type { Page } from '@playwright/test';
import { expect, test, type Easel } from '../support/browser/easel';
import { allowOnly } from '../support/fixtures';
import { gate, lastText, type ModelServer } from '../support/servers/model-server';

const call = (name: string, input: object) => ({ toolCalls: [{ name, arguments: input }] });
const block = (code: string) => `\`\`\`\n${code}\n\`\`\``;
const paneOf = (page: Page) => page.getByRole('region', { name: 'Canvas pane' });

async function open(easel: Easel, model: ModelServer, filename: string, content: string) {
  model.reply(call('open_canvas', { filename, content }), 'Done.');
  await easel.ask(`Write ${filename}`);
  await expect(easel.button(`${filename}, Canvas history`)).toBeVisible();
}

async function choose(easel: Easel, menu: string | RegExp, item: string) {
  await easel.button(menu).click();
  await easel.page.getByRole('menu').getByText(item, { exact: true }).click();
}

const expectLines = (easel: Easel, ...lines: string[]) =>
  expect(easel.editor.locator('.cm-line')).toHaveText(lines);

test('a file streams in, both sides edit it, and every revision can be had back', async ({
  easel,
  model,
  page,
}) => {
  const pane = paneOf(page);
  const hold = gate();
  const pieces = ['{"filename":"a.js","content":"let a = 1;\\n', hold, 'let b = 2;\\nlet c = 3;"}'];
  model.reply({ toolCalls: [{ name: 'open_canvas', arguments: pieces }] }, 'Done.');
  await easel.send('Write it');
  await expect(page.getByRole('textbox', { name: 'Draft' })).toContainText('let a = 1;');
  hold.release();
  await expectLines(easel, 'let a = 1;', 'let b = 2;', 'let c = 3;');
  await easel.idle();

  await test.step('undo takes back typing and leaves the agent’s edit', async () => {
    await easel.editor.press('ControlOrMeta+End');
    await page.keyboard.type(' // mine');
    model.reply(call('edit_canvas', { edits: [{ old_text: 'a = 1', new_text: 'a = 10' }] }), 'Done.');
    await easel.ask('Make a ten');
    expect(JSON.stringify(model.requests.at(-1))).toContain('// mine');
    await expect(easel.editor.getByRole('insertion')).toHaveText(['10']);
    await expect(pane.getByText('Revision 3')).toBeVisible();
    await easel.editor.focus();
    for (let key = 0; key < ' // mine'.length; key++) await page.keyboard.press('ControlOrMeta+z');
    await expectLines(easel, 'let a = 10;', 'let b = 2;', 'let c = 3;');
  });

  await test.step('the chat opens the edit’s diff, which can undo it', async () => {
    await page.getByText('Edited a.js').click();
    await easel.button('Show changes').click();
    await expect(pane.locator('.cm-deletedChunk')).toHaveText('let a = 1;');
    await pane.getByRole('button', { name: 'Undo' }).click();
    await expectLines(easel, 'let a = 1;', 'let b = 2;', 'let c = 3;');
  });

  await test.step('any two revisions compare, and one is restored', async () => {
    await easel.button('Revisions').click();
    await page.getByRole('option', { name: /Revision 3 Agent/ }).click();
    await page.getByLabel('Compare with').selectOption('Revision 1');
    await expect(pane.locator('.cm-changedLine')).toHaveText(['let a = 10;', 'let c = 3; // mine']);
    await easel.button('Restore').click();
    await expectLines(easel, 'let a = 10;', 'let b = 2;', 'let c = 3; // mine');
    await expect(pane.getByText('Revision 6')).toBeVisible();
  });

  await test.step('find and replace, and several cursors', async () => {
    await choose(easel, 'Editor options', 'Find and replace');
    await pane.getByRole('textbox', { name: 'Find' }).pressSequentially('let');
    await pane.getByRole('textbox', { name: 'Replace' }).pressSequentially('var');
    await easel.button('Replace all').click();
    await easel.button('Close').click();
    await easel.editor.press('ControlOrMeta+Home');
    await page.keyboard.press('ControlOrMeta+d');
    await page.keyboard.press('ControlOrMeta+d');
    await page.keyboard.type('const');
    await expectLines(easel, 'const a = 10;', 'const b = 2;', 'var c = 3; // mine');
  });

  await easel.saved();
  await page.reload();
  await expectLines(easel, 'const a = 10;', 'const b = 2;', 'var c = 3; // mine');
});

test('typing wins a collision, and the merge view offers the agent’s lines', async ({
  easel,
  model,
  page,
}) => {
  await open(easel, model, 'list.txt', 'one\r\ntwo\r\nthree\r\nfour\r\nfive');
  const hold = gate();
  const pieces = ['{"new_content":"ONE\\ntwo\\n', hold, 'THREE\\nfour\\nFIVE"}'];
  model.reply({ toolCalls: [{ name: 'edit_canvas', arguments: pieces }] }, 'Done.');
  await easel.send('Shout');
  await hold.reached;
  await easel.editor.press('ControlOrMeta+End');
  await page.keyboard.type('!');
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.type('?');
  hold.release();
  await expectLines(easel, '?one', 'two', 'THREE', 'four', 'five!');

  await easel.button('Review').click();
  await easel.button('Use theirs').first().press('Enter');
  await easel.button('Keep mine').click();
  await expectLines(easel, 'ONE', 'two', 'THREE', 'four', 'five!');
  await expect(easel.button('Review')).toBeHidden();

  const download = page.waitForEvent('download');
  await easel.button('Download').click();
  const bytes = await (await (await download).createReadStream()).toArray();
  expect(Buffer.concat(bytes).toString()).toBe('ONE\r\ntwo\r\nTHREE\r\nfour\r\nfive!');
});

test('in one paragraph only the clashing words wait, and both can be kept with later typing', async ({
  easel,
  model,
  page,
}) => {
  await open(easel, model, 'note.md', 'Teh meeting is on Monday in the hall.\n\n- milk');
  const hold = gate();
  const new_content = 'The meeting is on Sunday in the hall.\n\n- milk\n- tea';
  model.reply({ text: ['Mending.', hold], ...call('edit_canvas', { new_content }) }, 'Done.');
  await easel.send('Mend it');
  await hold.reached;
  await easel.editor.fill('Teh meeting is on Friday in the hall. Bring food.\n\n- milk\n- eggs');
  hold.release();
  await expect(page.getByText('Edited note.md · part offered for review')).toBeVisible();
  await expect(page.getByText('The agent touched lines that you had changed.')).toBeVisible();
  await easel.editor.press('ControlOrMeta+Home');
  await page.keyboard.type('Note: ');

  await easel.button('Review').dblclick({ delay: 100 });
  await expect(page.getByRole('list', { name: 'Conflicts' }).locator('mark')).toHaveText([
    'Friday',
    'Sunday',
    '- eggs',
    '- tea',
  ]);
  await easel.button('Use theirs').first().dblclick();
  await easel.button('Keep both').click();
  await expectLines(
    easel,
    'Note: The meeting is on Sunday in the hall. Bring food.',
    '',
    'milk',
    'eggs',
    'tea',
  );
  await expect(easel.button('Review')).toBeHidden();

  await test.step('undo stops at the typing that the choice replaced', async () => {
    for (let count = 0; count < 3; count++) await easel.editor.press('ControlOrMeta+z');
    await expectLines(easel, 'The meeting is on Sunday in the hall. Bring food.', '', 'milk', 'eggs', 'tea');
  });

  await test.step('leaving asks while a keystroke is on its way to the disk', async () => {
    await easel.saved();
    const asks = await easel.editor.evaluate(async () => {
      const leave = () => !dispatchEvent(new Event('beforeunload', { cancelable: true }));
      const before = leave();
      document.execCommand('insertText', false, '!');
      await Promise.resolve();
      return [before, leave()];
    });
    expect(asks).toEqual([false, true]);
  });

  await test.step('a drawer stays in view when the window narrows', async () => {
    await easel.button('Files').click();
    await page.setViewportSize({ width: 390, height: 844 });
    await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
    await expect(easel.editor).toBeVisible();
  });
});

test('history brings back an older canvas, which is then the one that changes', async ({
  easel,
  model,
  page,
  pageErrors,
}) => {
  await open(easel, model, 'old.md', '# Old\n\n:::\n```\nunclosed');
  await open(easel, model, 'new.md', 'New');
  await easel.button(/Canvas history/).click();
  await page.getByRole('menuitemradio', { name: /old\.md 1 revision/ }).click();
  model.reply(call('edit_canvas', { edits: [{ old_text: 'Old', new_text: 'Older' }] }), 'Done.');
  await easel.ask('Change it');
  await easel.button('Preview').click();
  await expect(paneOf(page).getByRole('heading', { name: 'Older' })).toBeVisible();
  await easel.button('Preview').click();

  await choose(easel, /Canvas history/, 'Rename');
  await page.getByLabel('Path').fill('page.html');
  await easel.button('Rename').click();
  await expect(easel.button('Language: HTML')).toBeVisible();
  await easel.editor.fill('<script>throw new Error("Boom")</script>');
  await easel.button('Preview').click();
  await expect(easel.console).toContainText('Boom');
  await expect.poll(() => pageErrors.join()).toContain('Boom');

  await choose(easel, /^Language/, 'Go');
  await expect(easel.button('Open in IDE')).toBeVisible();
  allowOnly(pageErrors, 'Boom');
  await choose(easel, /Canvas history/, 'Delete');
  await paneOf(page).getByRole('button', { name: 'New canvas' }).click();
  await expect(easel.button('Run')).toBeVisible();
});

test('actions on code and prose land as revisions or new files', async ({ easel, model, page }) => {
  async function answer(label: string, choice: string) {
    await easel.button(label).click();
    await page.getByRole('dialog').getByRole('textbox').fill(choice);
    await page.keyboard.press('Enter');
  }
  async function act(start: () => Promise<void>, request: string, result: string, lines = [result]) {
    model.reply(block(result));
    await start();
    await expectLines(easel, ...lines);
    expect(lastText(model.requests.at(-1)!)).toContain(request);
    await easel.idle();
  }
  const press = (label: string) => () => easel.button(label).click();

  await open(easel, model, 'a.js', 'f()');
  await act(press('Add Comments'), 'Add comments to a.js', 'f() // Calls f');
  await act(press('Fix Bugs'), 'f() // Calls f', 'f(1)');
  await act(press('Refactor'), 'Refactor a.js', 'g(1)');
  await act(() => choose(easel, 'Port to Language…', 'Ruby'), 'Port a.js to Ruby', 'g 1', ['g 1', '']);
  await expect(easel.button('a.rb, Canvas history')).toBeVisible();

  await open(easel, model, 'a.md', 'Me is here');
  await act(press('Fix Grammar'), 'Fix the grammar', 'I am here');
  await act(press('Paraphrase'), 'Paraphrase a.md', 'Here I am');
  await act(() => answer('Change Tone…', 'Grand'), 'to: Grand', 'Behold me');
  await act(() => answer('Translate…', 'French'), 'into French', 'Me voici');
  await easel.editor.press('End');
  await page.keyboard.press('ControlOrMeta+Shift+ArrowLeft');
  await act(() => answer('Ask about selection', 'Shout'), 'About line 1 of a.md: Shout', 'VOICI', [
    'Me VOICI',
  ]);
});

test('data converts and validates without a model, which only writes schemas and fixes', async ({
  easel,
  model,
  page,
}) => {
  await open(easel, model, 'app.yaml', 'name: Easel\nport: null');
  await choose(easel, 'Convert…', 'TOML');
  await expect(page.getByText(/TOML.*null|null.*TOML/)).toBeVisible();
  await choose(easel, 'Convert…', 'JSON');
  await expect(easel.editor).toContainText('"port": null');
  expect(model.requests).toHaveLength(2);

  model.reply(block('{"properties": {"port": {"type": "integer"}}}'));
  await easel.button('Generate Schema').click();
  await choose(easel, 'app.schema.json, Canvas history', 'app.yaml');
  await choose(easel, 'Validate Against Schema', 'app.schema.json');
  const validation = page.getByRole('region', { name: 'Validation' });
  await expect(validation).toContainText('1 problem against app.schema.json');
  await expect(easel.editor.locator('.cm-lintRange-error').first()).toContainText('port');

  model.reply(block('name: Easel\nport: 80'));
  await easel.button('Fix with the agent').click();
  await expect(validation).toContainText('Valid against app.schema.json');
  expect(lastText(model.requests.at(-1)!)).toContain('Line 2: port');
  await expect(easel.editor.locator('.cm-lintRange-error')).toHaveCount(0);

  await open(easel, model, 'ages.csv', 'name,age\nAnn,30\nBob,41');
  await easel.button('Source').click();
  await easel.editor.press('ControlOrMeta+End');
  await page.keyboard.press('Shift+Home');
  await choose(easel, 'Convert…', 'YAML');
  await expectLines(easel, '- name: Bob', '  age: 41', '');
});

test('a file too large to edit is read-only, and its old revisions can be pruned', async ({
  easel,
  model,
  page,
}) => {
  await open(easel, model, 'big.log', 'Small');
  const content = `${'x'.repeat(999)}\n`.repeat(4200);
  model.reply(call('edit_canvas', [JSON.stringify({ new_content: content })]), 'Done.');
  await easel.ask('Fill it');
  await expect(paneOf(page).getByText('Read-only.')).toBeVisible();
  await expect(easel.editor).toBeHidden();
  await easel.button('Prune old revisions').click();
  await easel.button('Prune').click();
  await easel.button('Revisions').click();
  await expect(page.getByRole('listbox', { name: 'Revisions' }).getByRole('option')).toHaveText([
    /Revision 2/,
  ]);
});

test('on a phone the actions are behind one button', async ({ easel, model, page }) => {
  await open(easel, model, 'a.json', '{"a": 1}');
  await page.setViewportSize({ width: 390, height: 844 });
  await easel.button('AI Actions').click();
  await choose(easel, 'Convert…', 'YAML');
  await expectLines(easel, 'a: 1', '');
  await easel.button('Back to chat').click();
  await expect(easel.composer).toBeVisible();
});

test('on a phone the canvas says that an approval waits in the chat', async ({ easel, model, page }) => {
  await open(easel, model, 'a.json', '{"a": 1}');
  model.reply(call('run_code', { language: 'bash', code: 'echo', network: true }), 'Done.');
  await easel.send('Run it');
  await expect(easel.button('Deny')).toBeVisible();
  await expect(easel.button('Show in chat')).toBeHidden();
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(paneOf(page).getByRole('alert')).toContainText('needs your approval');
  await easel.button('Show in chat').click();
  await easel.button('Deny').click();
  await easel.idle();
});

test('a long file is highlighted wherever it is scrolled to', async ({ easel, page }) => {
  await easel.button('New canvas').click();
  await easel.editor.click();
  await easel.editor.evaluate((editor) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData(
      'text/plain',
      Array.from({ length: 5000 }, (_, line) => `print("row ${line}")`).join('\n'),
    );
    editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  const coloured = (row: number) => easel.editor.locator('span').getByText(`"row ${row}"`, { exact: true });
  await page.keyboard.press('Control+Home');
  await page.keyboard.type('x = 1\n');
  await expect(coloured(0)).toBeVisible();
  await page.keyboard.press('Control+End');
  await expect(coloured(4999)).toBeVisible();
});
