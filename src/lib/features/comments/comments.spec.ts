import { expect, test, type Easel } from '../../../../tests/support/browser/easel';
import { openCanvas } from '../../../../tests/support/browser/open-canvas';
import { lastText } from '../../../../tests/support/servers/model-server';

const TEXT = '# Tides\n\nThe moon pulls the sea.\n\nThe sea **rises** twice a day.\n';
const call = (name: string, input: object) => ({ toolCalls: [{ name, arguments: input }] });

function partsOf({ page }: Easel) {
  const list = page.getByRole('complementary', { name: 'Comments' });
  return {
    list,
    threads: list.getByRole('group', { name: 'Thread' }),
    field: page.getByRole('textbox', { name: 'Comment', exact: true }),
    tinted: async () => (await page.locator('.cm-commented').allTextContents()).join(''),
  };
}

/** Selects characters of the third line. */
async function select({ editor, page }: Easel, from: number, length: number) {
  await editor.press('ControlOrMeta+Home');
  for (let step = 0; step < '# Tides\n\n'.length + from; step++) await page.keyboard.press('ArrowRight');
  for (let step = 0; step < length; step++) await page.keyboard.press('Shift+ArrowRight');
}

test('a comment outlasts edits and a reload while it is written, is addressed, and is resolved', async ({
  easel,
  model,
  page,
}) => {
  const { list, threads, field, tinted } = partsOf(easel);
  await openCanvas(easel, model, 'tides.txt', TEXT);
  await select(easel, 9, 5);
  await easel.button('Comment').click();
  await page.keyboard.type('A <b>weak</b>');

  model.reply(call('edit_canvas', { new_content: `Draft\n\n${TEXT}` }), 'Done.');
  await easel.ask('Mark it as a draft');
  await easel.saved();
  await page.reload();
  await expect(field).toHaveValue('A <b>weak</b>');
  await expect.poll(tinted).toBe('pulls');
  await field.fill('A <b>weak</b> verb');
  await field.press('Enter');
  await expect(threads).toContainText(['A <b>weak</b> verb']);
  await expect(easel.editor).toBeFocused();

  model.reply(
    call('edit_canvas', { old_text: 'pulls', new_text: 'drags' }),
    call('add_comment', { path: 'tides.txt', quote: 'pulls', text: 'Now it drags.' }),
    'Done.',
  );
  await easel.button('Address comments').click();
  await expect(threads).toContainText([/You.*weak.*Agent.*Now it drags/s]);
  await easel.idle();
  expect(lastText(model.requests.at(-3))).toContain('A <b>weak</b> verb');
  await expect.poll(tinted).toBe('drags');

  await easel.saved();
  const other = await easel.newTab();
  await other.button('Comments, 1 open').click();
  await other.page.getByRole('textbox', { name: 'Reply' }).fill('Better');
  await other.button('Reply').click();
  await page.bringToFront();
  await expect(threads).toContainText(['Better']);

  await easel.button('Resolve').click();
  await expect.poll(tinted).toBe('');
  await easel.button('1 resolved').click();
  await easel.button('Reopen').click();
  await list.getByRole('button', { name: 'Message actions' }).first().click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await page.getByRole('textbox', { name: 'Edited comment' }).fill('Too weak');
  await easel.button('Save').click();
  await expect(threads).toContainText([/edited.*Too weak/s]);
  await list.getByRole('button', { name: 'Message actions' }).first().click();
  await page.getByRole('menuitem', { name: 'Delete thread' }).click();
  await expect(threads).toHaveCount(0);
  await easel.button('Undo').click();
  await expect(threads).toContainText(['Better']);
});

test('a thread loses its text and finds it again by Undo, and by cut and paste', async ({
  easel,
  model,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const { threads, field, tinted } = partsOf(easel);
  await openCanvas(easel, model, 'tides.md', TEXT);
  await select(easel, 19, 3);
  await page.keyboard.press('ControlOrMeta+Alt+m');
  await field.fill('Which?');
  await easel.button('Add comment').click();
  await expect.poll(tinted).toBe('sea');

  for (const bringBack of [['ControlOrMeta+z'], ['ControlOrMeta+End', 'ControlOrMeta+v']]) {
    await select(easel, 0, 23);
    await page.keyboard.press('ControlOrMeta+x');
    await expect(threads).toContainText(['This text is no longer in the file.']);
    expect(await tinted()).toBe('');
    for (const key of bringBack) await page.keyboard.press(key);
    await expect(page.locator('.cm-line', { has: page.locator('.cm-commented') })).toHaveText(
      'The moon pulls the sea.',
    );
  }
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('Critique leaves comments that the chat leads to, and Regenerate replaces them', async ({
    easel,
    model,
    page,
  }) => {
    const { threads } = partsOf(easel);
    const review = (text: string) =>
      model.reply(call('add_comment', { path: 'tides.md', quote: 'sea rises twice', text }), 'One point.');
    model.reply(call('open_canvas', { filename: 'tides.md', content: TEXT }), '[Here](tides.md)');
    await easel.composer.fill('Write');
    await easel.button('Send').click();
    await easel.button('Here').click();
    review('Not everywhere.');
    await easel.button('AI Actions').click();
    await easel.button('Critique').click();
    await expect(easel.replies.last()).toContainText('One point.');
    await easel.idle();
    review('Give a source.');
    await easel.button('Regenerate').last().click();
    await easel.button('Give a source. Show').click();
    await expect(threads).toContainText([/Agent.*Give a source/s]);
    await expect(threads).toHaveCount(1);
    await expect(page.locator('.cm-commented-active').first()).toBeInViewport();
  });
});
