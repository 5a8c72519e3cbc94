/** A writer's whole job, from the agent's draft to the files that other programs open. */
import { readFile } from 'node:fs/promises';
import { libreOffice, popplerPictures, popplerText } from '../../../../tests/documents/programs';
import { expect, test, type Easel } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { downloadedText, openCanvas } from '../../../../tests/support/browser/open-canvas';
import { barsPicture } from '../../../../tests/support/samples/report';

const DRAFT = `# Tides of the north coast

The sea rises **twice a day** along the whole shore,[^moon] and fishers plan their week around it.

## Three harbours

Heights were measured at the quay during a quiet spring.

| Harbour | Highest | Lowest |
| --- | --: | --: |
| Whitby | 5.6 | 1.0 |
| Staithes | 5.4 | 0.9 |
| Filey | 5.8 | 1.1 |

![Heights by month](heights.png)

Nobody should cross the causeway after dusk.

[^moon]: The moon pulls harder than the sun.
`;

const EDITS = [
  { old_text: 'plan their week', new_text: 'arrange their week' },
  { old_text: 'a quiet spring', new_text: 'a stormy autumn' },
  { old_text: 'after dusk', new_text: 'after nightfall' },
];
const FINAL = DRAFT.replace('plan', 'arrange').replace('dusk', 'nightfall');

const wordsOf = (text: string) => text.match(/\p{L}+|\d\.\d/gu) ?? [];

async function download(easel: Easel, format: string) {
  await easel.button('Export').click();
  const [file] = await Promise.all([
    easel.page.waitForEvent('download'),
    easel.page.getByRole('menuitem', { name: format }).click(),
  ]);
  return readFile(await file.path());
}

async function expectWholeArticle(pdf: Uint8Array, { width, height }: { width: number; height: number }) {
  const text = await popplerText(pdf, '-layout');
  // A picture's description may be printed as its caption, and labels are not printed.
  const printed = FINAL.replace(/!\[.*|\[\^moon\]/g, '');
  expect(wordsOf(text.replace('Heights by month', ''))).toEqual(wordsOf(printed));
  expect(text).toMatch(
    /Harbour +Highest +Lowest\s+Whitby +5\.6 +1\.0\s+Staithes +5\.4 +0\.9\s+Filey +5\.8 +1\.1/,
  );
  expect(text).toMatch(/shore, ?1 and.*nightfall\..*1\.?\s*The moon pulls/s);
  expect(await popplerPictures(pdf)).toEqual([[width, height]]);
}

test('the agent drafts an article, one of its three edits is reverted, and Word and PDF hold all of it', async ({
  easel,
  model,
  page,
}) => {
  test.slow();
  const picture = barsPicture();
  await openCanvas(easel, model, 'tides.md', DRAFT);
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'heights.png': picture.bytes });
  await files.close();
  await expect(easel.editor.getByRole('img', { name: 'Heights by month' })).toBeVisible();

  model.reply({ toolCalls: [{ name: 'edit_canvas', arguments: { edits: EDITS } }] }, 'I made three edits.');
  await easel.ask('Liven it up');
  await expect(easel.button('Revert')).toHaveCount(3);
  await easel.button('Revert').nth(1).click();
  await expect(easel.button('Revert')).toHaveCount(2);
  expect(await downloadedText(easel)).toBe(FINAL);

  const word = { 'tides.docx': await download(easel, 'Word') };
  const asPage = Buffer.from((await libreOffice(word, 'html'))['tides.docx']).toString();
  expect(asPage.match(/<(h1|h2|table|img)\b/g)).toEqual(['<h1', '<h2', '<table', '<img']);
  expect(asPage).toContain('sdfootnoteanc');
  const fromWord = (await libreOffice(word, 'pdf'))['tides.docx'];
  await test.info().attach('word.pdf', { body: Buffer.from(fromWord) });
  await expectWholeArticle(fromWord, picture);

  const pdf = await download(easel, 'PDF');
  await test.info().attach('typeset.pdf', { body: pdf });
  await expectWholeArticle(pdf, picture);

  await test.step('the agent saves the same files beside their source', async () => {
    const calls = ['docx', 'pdf'].map((format) => ({
      name: 'export_file',
      arguments: { path: 'tides.md', format },
    }));
    model.reply({ toolCalls: calls }, 'Both are ready.');
    await easel.send('Save it for Word and as a PDF');
    await expect(easel.replies.last()).toContainText('Both are ready.', { timeout: 60_000 });
    expect(JSON.stringify(model.requests.at(-1))).toMatch(/Saved tides\.docx.*Saved tides\.pdf/);
  });
});
