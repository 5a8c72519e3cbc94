import { expect, test, type Easel } from '../../../../tests/support/browser/easel';
import type { ModelServer } from '../../../../tests/support/servers/model-server';

const ARTICLE = `# Tides

The sea rises twice a day along the whole of the north coast.

Fishers watch the old tables with great care before they sail.

| Port | Height |
| ---- | ------ |
| Whitby | 5.6 |

See [the tables](https://example.com/old) for the rest of the year.
`;

const call = (name: string, input: object) => ({ toolCalls: [{ name, arguments: input }] });

async function draft(easel: Easel, model: ModelServer, filename: string, content: string) {
  model.reply(call('open_canvas', { filename, content }), 'Done.');
  await easel.ask('Write it');
}

async function edit(easel: Easel, model: ModelServer, ...pairs: [string, string][]) {
  const edits = pairs.map(([old_text, new_text]) => ({ old_text, new_text }));
  model.reply(call('edit_canvas', { edits }), 'Done.');
  await easel.ask('Edit it');
}

async function expectMarks({ editor }: Easel, removed: string[], inserted: string[]) {
  await expect(editor.getByRole('insertion')).toHaveText(inserted);
  await expect
    .poll(() => editor.getByRole('deletion').evaluateAll((all) => all.map((each) => each.dataset.text)))
    .toEqual(removed);
}

test('the agent’s edits are kept and reverted one by one, and it hears of that', async ({
  easel,
  model,
  page,
}) => {
  await draft(easel, model, 'tides.md', ARTICLE);
  await expect(easel.editor).toContainText('north coast');
  await expect(easel.button('Keep all')).toBeHidden();
  await edit(
    easel,
    model,
    ['north', 'east'],
    [' great care', ' care'],
    ['5.6', '5.9'],
    ['com/old', 'com/new'],
  );
  await expectMarks(easel, ['north', 'great ', '5.6', 'old'], ['east', '5.9', 'new']);
  await expect(page.getByText('4 changes')).toBeVisible();

  await test.step('marks survive typing beside them and a reload', async () => {
    await easel.button('Next change').click();
    await easel.editor.focus();
    await page.keyboard.type('far ');
    await easel.saved();
    await page.reload();
    await expectMarks(easel, ['north', 'great ', '5.6', 'old'], ['east', '5.9', 'new']);
  });

  await test.step('a double click reverts one change, and Undo brings its mark back', async () => {
    await easel.button('Revert').first().dblclick();
    await expect(easel.editor).toContainText('the far north coast');
    await expect(easel.button('Revert')).toHaveCount(3);
    await page.keyboard.press('ControlOrMeta+z');
    await expectMarks(easel, ['north', 'great ', '5.6', 'old'], ['east', '5.9', 'new']);
  });

  await test.step('the keyboard keeps one and reverts the next, and a second tab follows', async () => {
    await page.keyboard.press('ControlOrMeta+Home');
    await page.keyboard.press('Alt+F5');
    await page.keyboard.press('Alt+Enter');
    await expect(easel.button('Keep')).toHaveCount(3);
    await page.keyboard.press('Alt+F5');
    await page.keyboard.press('Alt+Shift+Enter');
    await expect(easel.editor).toContainText('with great care');
    await easel.saved();
    const other = await easel.newTab();
    await other.button('Revert').first().click();
    await other.saved();
    await other.page.close();
    await expectMarks(easel, ['old'], ['new']);
    await expect(easel.editor).toContainText('5.6');
  });

  model.reply('Understood.');
  await easel.ask('Thanks');
  expect(JSON.stringify(model.requests.at(-1))).toContain('The user reverted 2 of your changes to tides.md');
  await easel.button('Keep all').click();
  await expect(easel.button('Keep all')).toBeHidden();
  await expectMarks(easel, [], []);
  await page.keyboard.press('ControlOrMeta+z');
  await expectMarks(easel, ['old'], ['new']);
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expectMarks(easel, [], []);

  await easel.button('Revisions').click();
  await page.getByLabel('Compare with').selectOption({ label: 'Revision 1' });
  const diff = page.getByRole('textbox', { name: 'Changes' });
  await expect(diff.locator('.cm-deletedText')).toHaveText(['north', 'old']);
  await expect(diff.locator('.cm-changedText')).toHaveText(['far east', 'new']);
});

test('a new passage has its buttons even if its last line is hidden', async ({ easel, model }) => {
  await draft(easel, model, 'tides.md', ARTICLE);
  await edit(
    easel,
    model,
    ['Fishers', 'Boats\n=====\n\nFishers'],
    ['See', 'The rule:\n\n$$\nh = 2a\n$$\n\nSee'],
  );
  await expect(easel.button('Revert')).toHaveCount(2);
  await easel.button('Revert').last().click();
  await expect(easel.button('Revert')).toHaveCount(1);
  await easel.button('Revert').click();
  await expect(easel.button('Keep all')).toBeHidden();
  await expect(easel.editor).not.toContainText(/Boats|The rule/);
});

test('a row that the agent’s script removed is shown as cells', async ({ easel, model }) => {
  await draft(
    easel,
    model,
    'tides.md',
    ARTICLE.replace('| Whitby', '| Leith | 4.1 |\n| Whitby').replace('5.6 |\n', '5.6 |\n| Hull | 7 |\n'),
  );
  model.reply(call('run_code', { language: 'bash', code: 'sed -i "/Leith/d; /Hull/d" tides.md' }), 'Done.');
  await easel.ask('Edit it');
  const removed = easel.editor.getByRole('deletion');
  await expect
    .poll(() => removed.evaluateAll((all) => all.map((each) => getComputedStyle(each, '::before').content)))
    .toEqual(['"Leith"', '"4.1"', '"Hull"', '"7"']);
  await easel.button('Revert').first().click();
  await expect(easel.editor.getByRole('cell', { name: 'Leith' })).toHaveText(/Leith/);
});

test('code scrolls to its first change, and Revert all can be undone', async ({ easel, model, page }) => {
  const lines = Array.from({ length: 200 }, (_, at) => `let value${at} = ${at};\n`);
  await draft(easel, model, 'a.js', lines.join(''));
  await edit(easel, model, ['= 150;', '= -1;'], [lines[153], '']);
  await expectMarks(easel, ['150', 'let value153 = 153;'], ['-1']);
  await expect(easel.editor.getByRole('insertion')).toBeInViewport();

  await easel.button('Revert all').click();
  await expect(easel.editor).toContainText('let value153 = 153;');
  await expectMarks(easel, [], []);
  await page.getByRole('alert').getByRole('button', { name: 'Undo' }).click();
  await expectMarks(easel, ['150', 'let value153 = 153;'], ['-1']);
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true });

  test('marks fit into tasks, items, links and tables', async ({ easel, model }) => {
    const table = '| Port | Height |\n| - | -: |\n| Hull | 7.5 |\n| Leith | 5.0 |\n| Wick | 3.5 |\n';
    const text = `# Tides\n\n- [ ] Check\n\nFirst read the old almanac.\n\nSee [it](https://example.com/old).\n\n${table}`;
    await draft(easel, model, 'tides.md', text);
    await edit(
      easel,
      model,
      ['[ ]', '[x]'],
      ['First read', '1. Read'],
      ['com/old', 'com/new'],
      ['7.5', '7.9'],
      ['| Wick | 3.5 |\n', ''],
    );
    await expect(easel.button('Revert')).toHaveCount(5);
    await expect(easel.editor).toContainText('See [it](https://example.com/new)');
    await expect(easel.editor.locator('.cm-removedRows > div > span').last()).toHaveCSS('text-align', 'end');
    const lastCells = [
      easel.editor.getByRole('columnheader').last(),
      easel.editor.locator('.cm-removedRows > div > span').last(),
    ];
    const [header, removed] = await Promise.all(lastCells.map((cell) => cell.boundingBox()));
    expect(removed?.x).toBe(header?.x);

    for (const words of ['Check', 'almanac']) {
      const pieces = easel.editor
        .locator('.cm-line', { hasText: words })
        .locator('.cm-prefix, .cm-marker, del, .cm-verdicts');
      const boxes = await pieces.evaluateAll((all) =>
        all.map((each) => each.getBoundingClientRect()).map(({ left, right }) => [left, right]),
      );
      const edges = boxes.flat().map(Math.round);
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    }
    const tops = await easel.editor.getByRole('row', { name: /Hull/ }).evaluate((row) =>
      [row.firstElementChild!, row.querySelector('ins')!].map((each) => {
        const range = new Range();
        range.selectNodeContents(document.createTreeWalker(each, NodeFilter.SHOW_TEXT).nextNode()!);
        return range.getBoundingClientRect().top;
      }),
    );
    expect(tops[0]).toBeCloseTo(tops[1], 0);
  });

  test('a tap reverts without bringing up the keyboard, and Undo is offered', async ({
    easel,
    model,
    page,
  }) => {
    await draft(easel, model, 'tides.md', ARTICLE);
    await edit(easel, model, ['north', 'east']);
    await expectMarks(easel, ['north'], ['east']);
    expect(await easel.button('Revert').boundingBox()).toMatchObject({ width: 44, height: 44 });
    await easel.button('Revert').tap();
    await expect(easel.editor).toContainText('north coast');
    await expect(easel.editor).not.toBeFocused();
    await page.getByRole('alert').getByRole('button', { name: 'Undo' }).tap();
    await expectMarks(easel, ['north'], ['east']);
  });
});
