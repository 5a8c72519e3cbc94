import { expect, test } from '../support/browser/easel';
import { filesDrawer } from '../support/browser/files';
import { tableGrid } from '../support/browser/grid';
import { PIXEL } from '../support/samples/documents';
import { samplePdf, text } from '../support/samples/pdf';
import { call, gate, lastText } from '../support/servers/model-server';

const NOTES =
  '# Plan\n\nSow the peas.\n\n## Costs\n\nSeeds cost **four** pounds.\n\nSow $10^6$, ~~not~~ more.\n';

test('a selection goes with the next message, once, and leads back to its place', async ({
  easel,
  model,
  page,
}) => {
  const files = filesDrawer(page);
  const reference = page.getByRole('group', { name: 'Reference' });
  const remove = easel.button('Remove reference');
  const sent = () => lastText(model.requests.at(-1)!);
  await files.open();
  await files.upload({ 'notes.md': NOTES, 'sum.py': 'a = 1\nb = 2\nc = 3\n' });

  await test.step('from a preview, with the drawer open', async () => {
    await files.view('notes.md');
    await easel.button('Preview').click();
    await files.canvas.getByText('more.').click();
    await files.canvas.getByText('more.').selectText();
    await expect(reference).toContainText('Sow $10^6$, not more.');
    await expect(reference.getByRole('deletion')).toHaveText('not');
    await page.keyboard.press('ControlOrMeta+c');
    await expect(reference).toBeHidden();
    await files.canvas.getByText('Seeds cost').click({ clickCount: 3, position: { x: 5, y: 10 } });
    await easel.composer.click();
    await easel.composer.press('Enter');
    await expect(reference).toHaveText(/notes\.md\s*under “Costs”\s*Seeds cost four pounds\./);
    model.reply('Yes.', 'Fine.');
    await easel.ask('Is that right?');
    expect(sent()).toContain(
      '<selection path="notes.md" place="under “Costs”">\nSeeds cost four pounds.\n</selection>',
    );
    await expect(remove).toBeHidden();
    await easel.ask('Thanks');
    expect(sent()).not.toContain('<selection');
    await expect(files.drawer).toBeVisible();
  });

  await test.step('from the editor, where it can be removed, and into a queued message', async () => {
    await files.view('sum.py');
    await easel.editor.press('Shift+End');
    await remove.click();
    const hold = gate();
    model.reply({ text: ['Wait', hold] }, 'Two lines.');
    await easel.send('Think');
    await hold.reached;
    expect(sent()).not.toContain('<selection');
    await easel.editor.click();
    for (const keys of ['ControlOrMeta+Home', 'Shift+ArrowDown', 'Shift+End'])
      await page.keyboard.press(keys);
    await easel.send('And these?');
    await expect(easel.messages.last()).toContainText(/sum\.py\s*lines 1–2.*Queued/s);
    hold.release();
    await easel.idle();
    expect(sent()).toContain('place="lines 1–2">\na = 1\nb = 2\n</selection>');
    await files.close();
  });

  await test.step('a sent reference opens its place, and is not selected again', async () => {
    await easel.button(/^notes\.md under/).click();
    await expect
      .poll(() => page.evaluate(() => [...(CSS.highlights.get('reference') ?? [])].join()))
      .toBe('Seeds cost four pounds.');
    await easel.button('sum.py lines 1–2').click();
    await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe('a = 1\nb = 2');
    await expect(remove).toBeHidden();
  });

  await test.step('Edit and Regenerate keep it, and a branch has it in its draft', async () => {
    model.reply('Sums.');
    await easel.messages.last().getByRole('button', { name: 'Edit' }).click();
    await page.getByRole('textbox', { name: 'Edit message' }).fill('What are these?');
    await easel.button('Save and send').click();
    await expect(easel.replies.last()).toContainText('Sums.');
    expect(sent()).toMatch(/b = 2\n<\/selection>\s+What are these\?/);
    await easel.idle();
    model.reply('Additions.');
    await easel.button('Regenerate').last().click();
    await expect(easel.replies.last()).toContainText('Additions.');
    expect(sent()).toMatch(/b = 2\n<\/selection>\s+What are these\?/);
    await easel.messages.last().getByRole('button', { name: 'Branch from here' }).click();
    await expect(easel.composer).toHaveValue('What are these?');
    await expect(remove).toBeVisible();
    await expect(page.getByRole('list', { name: 'Attachments' })).toBeHidden();
    await remove.click();
  });

  await test.step('it is saved with its draft, and goes with a command', async () => {
    await easel.editor.press('ControlOrMeta+a');
    await easel.composer.fill('/goal Check the sums');
    await easel.saved();
    const otherTab = await page.context().newPage();
    await otherTab.goto(page.url());
    await expect(otherTab.getByRole('button', { name: 'Remove reference' })).toBeVisible();
    await otherTab.close();
    await page.reload();
    const hold = gate();
    model.reply({ text: ['Checking', hold] });
    await expect(remove).toBeVisible();
    await easel.composer.press('Enter');
    await hold.reached;
    expect(JSON.stringify(model.requests.at(-1))).toMatch(/lines 1–3.*c = 3.*Check the sums/);
    await easel.button('Stop').click();
    await expect(remove).toBeHidden();
    await easel.editor.press('Home');
  });

  await test.step('on a phone it waits in the chat, and stays in its conversation', async () => {
    await page.setViewportSize({ width: 390, height: 844 });
    await easel.editor.press('ControlOrMeta+a');
    await easel.button('Back to chat').click();
    await expect(reference.last()).toContainText(/lines 1–3.*c = 3/s);
    await page.goto('./#/');
    await expect(easel.messages).toHaveCount(0);
    await expect(reference).toHaveCount(0);
  });
});

test('any file opens in the canvas, which can have the whole window', async ({ easel, model, page }) => {
  const files = filesDrawer(page);
  const { canvas } = files;
  await files.open();
  await files.upload({
    'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>',
    'song.mp3': new Uint8Array([0xff, 0xfb, 0, 0]),
    'empty.csv': '',
    'page.html': '<h1>Still</h1><script>document.body.append("Ran")</script>',
    'dot.png': PIXEL,
    'costs.csv': 'item,price\r\nTea,4\r\n*Jam*,\r\n',
    'paper.pdf': samplePdf([{ content: [text(60, 140, 'Sow in March^1^')] }]),
  });

  await files.view('song.mp3');
  await expect(canvas).toContainText('Audio file');
  await expect(canvas).not.toContainText('Read-only');
  await files.view('empty.csv');
  await expect(easel.editor).toBeVisible();
  await files.view('page.html');
  await expect(easel.button('Run page').or(easel.button('Allow network'))).toBeVisible();
  await files.view('dot.png');
  await easel.button('Revisions').click();
  await expect(canvas.getByAltText('dot.png')).toHaveJSProperty('naturalWidth', 1);
  await expect(easel.button('Source')).toBeHidden();

  await test.step('a viewer that cannot load gives way to the text', async () => {
    await page.route('**/_app/immutable/**/*.js', async (route) => {
      const response = await route.fetch();
      const isViewer = (await response.text()).includes('Add page to message');
      await (isViewer ? route.abort() : route.fulfill({ response }));
    });
    await files.view('paper.pdf');
    await expect(canvas).toContainText(/paper\.pdf cannot be previewed.*Sow in March/s);
    await expect(canvas.getByRole('superscript')).toHaveText('1');
    await expect(easel.button('Try again')).toBeVisible();
    await page.unrouteAll({ behavior: 'wait' });
  });

  await test.step('a cell edit is in the source, and in its undo history', async () => {
    await files.view('costs.csv');
    const reference = page.getByRole('group', { name: 'Reference' });
    await tableGrid(page).cell('*Jam*').click();
    await page.keyboard.press('Shift+ArrowUp');
    await expect(reference.getByRole('cell')).toHaveText(['2', 'Tea', '3', '*Jam*']);
    await tableGrid(page).column(1).last().click();
    await expect(reference).toBeHidden();
    await tableGrid(page).cell('4').click();
    await page.keyboard.type('5\n');
    await expect(tableGrid(page).column(1)).toHaveText(['5', '']);
    await expect(easel.button('Remove reference')).toBeHidden();
    await easel.button('Source').click();
    await expect(easel.editor).toContainText('Tea,5');
    await easel.editor.press('ControlOrMeta+z');
    await expect(easel.editor).toContainText('Tea,4');
  });

  await files.choose('logo.svg', 'Open in canvas');
  await expect(canvas.getByAltText('logo.svg')).toBeVisible();
  await easel.button('Source').click();
  await expect(easel.editor).toContainText('<svg');
  await easel.button('Preview').click();
  await expect(canvas.getByAltText('logo.svg')).toBeVisible();

  const hold = gate();
  model.reply(
    { text: ['Running.', hold], ...call('run_code', { language: 'bash', code: 'echo', network: true }) },
    'Done.',
  );
  await easel.send('Run it');
  await easel.button('Full screen').click();
  await expect(easel.composer).toBeHidden();
  expect((await canvas.boundingBox())?.width).toBe(page.viewportSize()?.width);
  await easel.button(/Canvas history/).click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('menu')).toBeHidden();
  await expect(easel.composer).toBeHidden();
  await page.keyboard.press('Escape');
  await expect(easel.composer).toBeVisible();

  await easel.button('Full screen').click();
  hold.release();
  await easel.button('Show in chat').click();
  await easel.button('Deny').click();
  await easel.idle();
});
