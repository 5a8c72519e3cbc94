import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { cutOffControls, violationsOn } from '../../../../tests/support/browser/accessibility';
import { expect, test } from '../../../../tests/support/browser/easel';
import { openFolder, repositoryBar } from '../../../../tests/support/browser/repository';
import { runBash, START } from '../../../../tests/support/browser/scripts';

const numbered = (count: number, name = 'value') =>
  Array.from({ length: count }, (_, at) => `${name}_${at + 1} = ${at + 1}\n`).join('');
const CODE = numbered(80);
const call = (name: string, input: object) => ({ name, arguments: input });
const write = (path: string, content: string) => call('write_file', { path, content });
const edit = (path: string, ...pairs: string[][]) =>
  call('edit_file', { path, edits: pairs.map(([old_text, new_text]) => ({ old_text, new_text })) });

function folderOf(files: Record<string, string>): string {
  const folder = test.info().outputPath('demo');
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Downloads the patch, has Git apply it to the folder, and gives the folder's files. */
async function applyPatch(scope: Locator, folder: string): Promise<Record<string, string>> {
  const downloading = scope.page().waitForEvent('download');
  await scope.getByRole('button', { name: 'Download patch' }).click();
  const env = { PATH: process.env.PATH, GIT_CEILING_DIRECTORIES: dirname(folder) };
  execFileSync('git', ['apply', '--whitespace=nowarn', await (await downloading).path()], {
    cwd: folder,
    env,
  });
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path));
  return Object.fromEntries(
    paths
      .filter((path) => statSync(path).isFile())
      .map((path) => [relative(folder, path), readFileSync(path, 'utf8')]),
  );
}

function allChanges(page: Page) {
  const dialog = page.getByRole('dialog', { name: 'All changes' });
  return {
    dialog,
    file: (path: string) => dialog.getByRole('group', { name: path, exact: true }),
    listed: dialog.getByRole('navigation', { name: 'Changed files' }).getByRole('button'),
  };
}

test('a folder’s changes are reviewed, reverted by hunk and by file, and leave as a patch', async ({
  easel,
  model,
  page,
}) => {
  const base = {
    '.gitignore': '*.log\n',
    'src/app.py': CODE,
    'old.txt': 'old\n',
    'dos.txt': 'one\r\ntwo\r\n',
  };
  const folder = folderOf(base);
  await openFolder(page, folder);
  const toolCalls = [
    edit('src/app.py', ['value_5 ', 'fifth '], ['value_70 ', 'last ']),
    write('new.md', '# New\n'),
    runBash(`rm old.txt; echo x > run.log; printf 'one\\ntwo\\n' > dos.txt`),
  ];
  model.reply({ toolCalls }, 'Done.');
  await easel.ask('Change it');
  const header = page.locator('header').getByRole('button', { name: 'All changes' });
  await expect(header).toHaveText('4');
  await header.click();

  const { dialog, file, listed } = allChanges(page);
  const app = file('src/app.py');
  await expect(listed).toHaveText([/dos.txt/, /new.md/, /old.txt/, /app.py/, /run.log/]);
  await expect(dialog.getByRole('img', { name: '5 lines added, 5 removed' })).toBeVisible();
  await expect(file('dos.txt')).toContainText('Only line ends changed.');
  await listed.nth(3).click();
  await expect(app.getByRole('insertion')).toHaveText(['fifth = 5', 'last = 70']);
  expect(await violationsOn(page)).toEqual([]);

  await test.step('more context comes on request', async () => {
    await expect(app).not.toContainText('value_28 ');
    await app.getByRole('button', { name: 'Show more lines below' }).first().click();
    await expect(app).toContainText('value_28 ');
  });

  await test.step('a double click reverts one hunk, and Undo brings it back', async () => {
    await app.getByRole('button', { name: 'Revert hunk' }).first().dblclick();
    await expect(app.getByRole('insertion')).toHaveText(['last = 70']);
    await dialog.getByRole('button', { name: 'Undo' }).click();
    await expect(app.getByRole('insertion')).toHaveCount(2);
    await app.getByRole('button', { name: 'Revert hunk' }).first().click();
    await expect(app.getByRole('insertion')).toHaveCount(1);
    await listed.nth(1).click();
    await file('new.md').getByRole('button', { name: 'Revert file' }).click();
    await expect(listed).toHaveCount(4);
  });

  await test.step('the reply’s own diff says what was reverted, and opens the file at a line', async () => {
    await dialog.getByLabel('Changes to show').selectOption({ index: 1 });
    await expect(file('new.md')).toContainText('Reverted');
    await listed.nth(3).click();
    await expect(app.getByText('Reverted')).toHaveCount(1);
    await app.getByRole('button', { name: 'Open at line 70' }).click();
    await expect(easel.editor.getByRole('insertion')).toHaveText(['last']);
    await expect(easel.editor.getByRole('insertion')).toBeInViewport();
  });

  await easel.button('Files').click();
  expect(await applyPatch(repositoryBar(page), folder)).toEqual({
    '.gitignore': base['.gitignore'],
    'src/app.py': CODE.replace('value_70 ', 'last '),
    'dos.txt': 'one\ntwo\n',
  });
  await expect(page.getByText('The patch leaves out 1 file')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test('a reply without a repository has All changes, which follows another tab', async ({
    easel,
    model,
    page,
  }) => {
    model.reply({ toolCalls: [write('a.py', CODE), write('b.py', 'b = 1\n')] }, 'Written.');
    await easel.ask('Write');
    model.reply({ toolCalls: [edit('b.py', ['1', '2'])] }, 'Edited.');
    await easel.ask('Edit');
    await expect(easel.button('All changes')).toHaveCount(1);
    await easel.replies.first().getByRole('button', { name: 'All changes' }).tap();

    const { dialog, file, listed } = allChanges(page);
    await easel.button('List of files').tap();
    await listed.last().tap();
    await expect(file('b.py').getByRole('insertion')).toHaveText('b = 1');
    await expect(file('b.py')).toBeInViewport();
    expect([await violationsOn(page), await cutOffControls(page)]).toEqual([[], []]);

    await dialog.getByLabel('Changes to show').selectOption('Whole conversation');
    await easel.saved();
    const other = await easel.newTab();
    model.reply({ toolCalls: [call('delete_file', { path: 'a.py' })] }, 'Deleted.');
    await other.ask('Delete');
    await page.bringToFront();
    await expect(file('a.py')).toBeHidden();
    expect(await applyPatch(dialog, folderOf({ 'c.py': '' }))).toEqual({ 'b.py': 'b = 2\n', 'c.py': '' });
  });
});

test('one change in the canvas leaves as a patch', async ({ easel, model, page }) => {
  const folder = folderOf({ 'a.py': CODE });
  await openFolder(page, folder);
  model.reply({ toolCalls: [edit('a.py', ['value_5 ', 'fifth '])] }, 'Done.');
  await easel.ask('Rename');

  await easel.replies.getByRole('listitem').getByRole('button').first().click();
  await easel.button('Revisions').click();
  const canvas = page.getByRole('region', { name: 'Canvas pane' });
  expect(await applyPatch(canvas, folder)).toEqual({ 'a.py': CODE.replace('value_5 ', 'fifth ') });
});

test('only what is near the screen is drawn, of many files and of a long diff', async ({
  easel,
  model,
  page,
}) => {
  const many = Array.from({ length: 300 }, (_, at) => [`src/file_${at}.py`, `value = ${at}\n`]);
  await openFolder(page, folderOf({ ...Object.fromEntries(many), 'long.py': numbered(10_000) }));
  model.reply(
    { toolCalls: [runBash('seq 10000 > long.py; for f in src/*; do echo other > $f; done')] },
    'Done.',
  );
  await easel.send('Rewrite');
  await expect(easel.replies).toContainText('Done.', START);
  await repositoryBar(page).getByRole('button', { name: 'All changes' }).click();

  const { dialog, file } = allChanges(page);
  await expect(dialog.getByRole('img', { name: '10,300 lines added, 10,300 removed' })).toBeVisible();
  await file('long.py').getByRole('button', { name: 'Show diff' }).click();
  await expect(file('long.py').getByRole('deletion').first()).toHaveText('value_1 = 1');
  expect(await dialog.locator('*').count()).toBeLessThan(4000);

  await dialog.getByRole('searchbox', { name: 'Filter files' }).fill('file_199');
  await page.keyboard.press('Enter');
  await expect(file('src/file_199.py').getByRole('insertion')).toBeInViewport();
  expect(await dialog.locator('*').count()).toBeLessThan(4000);

  await test.step('the reader keeps their place when a file above goes', async () => {
    await easel.saved();
    const other = await easel.newTab();
    await other.page.locator('header').getByRole('button', { name: 'All changes' }).click();
    await allChanges(other.page).file('long.py').getByRole('button', { name: 'Revert file' }).click();
    await page.bringToFront();
    await expect(dialog.locator('header')).toContainText('300 files');
    await expect(file('src/file_199.py').getByRole('insertion')).toBeInViewport();
  });
});

test('All changes stays on top when the window narrows, and Escape closes it', async ({ page, easel: _ }) => {
  await openFolder(page, folderOf({ 'a.txt': 'a\n' }));
  await repositoryBar(page).getByRole('button', { name: 'All changes' }).click();
  const { dialog } = allChanges(page);
  await expect(dialog).toBeVisible();
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(page.getByRole('dialog', { name: 'Files' })).toBeHidden();
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
});
