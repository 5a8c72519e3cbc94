import { expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { pageIn, SEALED } from '../../../../tests/support/browser/previews';
import { test } from '../../../../tests/support/browser/scripts';
import { PIXEL } from '../../../../tests/support/samples/documents';
import { call } from '../../../../tests/support/servers/model-server';

test('Markdown, SVG, Mermaid and CSV have previews', async ({ page }) => {
  const files = filesDrawer(page);
  await page.goto('./');
  await files.open();
  await files.upload({
    'notes.md': '# Notes\n\n![Dot](../dot.png) [Costs](../costs.csv)',
    'dot.png': PIXEL,
    'costs.csv': 'item;price\n<b>Tea</b>;1,5',
    'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="top.hit=1"/>',
    'flow.mmd': 'flowchart LR\n  Draft --> Review',
    'wrong.mmd': 'flowchart LR\n  A[',
  });
  await files.rename('notes.md', 'docs/notes.md');
  const preview = page.getByRole('region', { name: 'Preview' });

  await files.view('docs/notes.md');
  await expect(files.canvas.getByRole('textbox').getByAltText('Dot')).toHaveJSProperty('naturalWidth', 1);
  await files.canvas.getByRole('button', { name: 'Preview' }).click();
  await expect(preview.getByRole('heading', { name: 'Notes' })).toBeVisible();
  await expect(preview.getByAltText('Dot')).toHaveJSProperty('naturalWidth', 1);
  await preview.getByText('Costs').click();
  await expect(preview.getByRole('gridcell')).toHaveText(['<b>Tea</b>', '1,5']);

  await files.view('logo.svg');
  await expect(preview.getByRole('img')).toHaveJSProperty('naturalWidth', 40);

  await files.view('flow.mmd');
  const drawing = await preview.getByAltText(/^Diagram/).getAttribute('src');
  expect(await (await fetch(drawing!)).text()).toMatch(/<text.*Review/s);

  await files.view('wrong.mmd');
  await expect(preview).toContainText('line 2');
});

test(
  'in the canvas a page follows the files that it uses, and does not start after a reload',
  SEALED,
  async ({ easel, model, page }) => {
    const files = filesDrawer(page);
    await files.open();
    await files.upload({ 'index.html': '<h1>Still</h1><script src="app.js"></script>' });
    await files.choose('index.html', 'Open in canvas');
    await easel.button('Preview').click();
    await expect(easel.console).toContainText('app.js, which is not in the workspace');

    model.reply(
      call('write_file', { path: 'app.js', content: 'document.querySelector("h1").textContent = "Running"' }),
      'Added',
    );
    await easel.ask('Add the script');
    await expect(pageIn(page).getByRole('heading')).toHaveText('Running');
    await expect(easel.console).toBeHidden();

    await easel.saved();
    await page.reload();
    await expect(easel.editor).toContainText('Still');
    await expect(page.locator('iframe[title^="Preview of"]')).toHaveCount(0);
  },
);
