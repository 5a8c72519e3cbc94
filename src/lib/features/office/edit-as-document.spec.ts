import { readFile } from 'node:fs/promises';
import { strFromU8, unzipSync } from 'fflate';
import { violationsOn } from '../../../../tests/support/browser/accessibility';
import { expect, test } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { illustratedFiles } from '../../../../tests/support/samples/office/illustrated';
import { wordFile } from '../../../../tests/support/samples/office/word';
import { WORD_CASES } from '../../../../tests/support/samples/office/word-cases';
import { prepared, REPORT, threadOn } from '../../../../tests/support/samples/report';
import { writeDocx } from '../document-export/word/docx';

test.describe(() => {
  test.use({ withServiceWorker: true });

  test('a Word document becomes a canvas with its picture and comments, and goes back to Word offline', async ({
    easel,
    page,
    site,
  }) => {
    const { bytes } = await writeDocx(
      prepared(REPORT, [threadOn(REPORT, 'clogged twice', 'How often?', 'In autumn.')]),
    );
    const files = filesDrawer(page);
    await files.open();
    await files.upload({ 'the report.md': 'My own notes', 'the report.docx': bytes });
    await files.view('the report.docx');
    await easel.button('Edit as document').dblclick();

    await expect(page.getByRole('region', { name: 'Conversion notes' })).toContainText(
      'Made from the report.docx',
    );
    await expect(page.getByRole('textbox', { name: 'Canvas' })).toContainText(
      'Rain gardens on the harbour front',
    );
    await files.open();
    await expect(page.getByRole('button', { name: /^Actions for .*\.md$/ })).toHaveCount(2);
    await expect(page.getByRole('button', { name: 'Actions for the report-2.md' })).toBeVisible();
    await files.close();

    const exported = async () => {
      const download = page.waitForEvent('download');
      await easel.button('Export').click();
      await page.getByRole('menuitem', { name: 'Word' }).click();
      return unzipSync(await readFile(await (await download).path()));
    };
    await exported();
    await page.evaluate(() => navigator.serviceWorker.ready);
    await site.stop();
    await page.reload();
    const parts = await exported();
    expect(Object.keys(parts).filter((path) => path.startsWith('word/media/'))).toHaveLength(1);
    expect(strFromU8(parts['word/comments.xml'])).toMatch(/How often\?.*In autumn\./);
    const [commented] = /<w:commentRangeStart.*?<w:commentRangeEnd/.exec(
      strFromU8(parts['word/document.xml']),
    )!;
    expect(`${commented}>`.replace(/<[^>]*>/g, '')).toBe('clogged twice');
  });
});

test('it says what this file loses, and why another cannot be converted', async ({ easel, page }) => {
  const files = filesDrawer(page);
  await files.open();
  await files.upload({
    'deck.docx': illustratedFiles()['a.pptx'],
    'terms.docx': wordFile(WORD_CASES['tracked changes and hidden text']),
  });
  await files.view('deck.docx');
  await easel.button('Edit as document').click();
  await expect(page.getByRole('alert').filter({ hasText: 'It cannot be made a document.' })).toContainText(
    'Word document',
  );

  await files.open();
  await files.view('terms.docx');
  await easel.button('Edit as document').click();
  const notes = page.getByRole('region', { name: 'Conversion notes' });
  await expect(notes.getByRole('listitem')).toHaveText([/^Tracked changes/, /^Hidden text/]);
  await expect(page.getByRole('textbox', { name: 'Canvas' })).toContainText('Due in 60 days');
  expect(await violationsOn(page)).toEqual([]);
  await notes.getByRole('button', { name: 'Dismiss' }).click();
  await expect(notes).toHaveCount(0);
});
