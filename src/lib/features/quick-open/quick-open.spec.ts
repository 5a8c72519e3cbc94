import { expect, test } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { openFolder, openRepository, saveGitHub } from '../../../../tests/support/browser/repository';
import { zipOf } from '../../../../tests/support/samples/zip';
import { callTools, runBash } from '../../../../tests/support/browser/scripts';
import { startGitHub } from '../../../../tests/support/servers/github-server';

const MANY = Array.from({ length: 400 }, (_, at) => [`data/row-${String(at).padStart(3, '0')}.txt`, `${at}`]);
const FILES = {
  ...Object.fromEntries(MANY),
  'src/main.py': 'one\ntwo\nthree\n',
  'src/util.py': 'util\n',
  id_rsa: 'key',
};

test('a file opens by name at its line, and the tree marks what becomes of it', async ({ easel, page }) => {
  await openFolder(page, await zipOf(FILES));
  const files = filesDrawer(page);
  await expect(files.drawer).toBeVisible();
  await expect(files.button('Go to file')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+p');
  await page.keyboard.type('smain:2');
  await page.keyboard.press('Enter');
  await expect(easel.editor).toContainText('three');
  await expect(page.locator('.cm-activeLine')).toHaveText('two');

  await easel.editor.press('End');
  await page.keyboard.type('!');
  await expect(files.drawer.getByRole('button', { name: /^main\.py.*, changed$/ })).toBeVisible();
  await expect(files.drawer.getByRole('button', { name: /^src ?, holds changes$/ })).toBeVisible();
  await files.choose('src/util.py', 'Delete');
  await files.button('Restore src/util.py').click();
  await expect(files.drawer.getByRole('button', { name: /^util\.py 5 \w+$/ })).toBeFocused();

  await files.button('Go to file').click();
  await expect(page.getByRole('option').first()).toContainText('main.py');
  await page.keyboard.type('id_rsa');
  await page.getByRole('option', { name: /left out/ }).click();
  await expect(page.getByText('id_rsa was left out')).toBeVisible();
});

test('a long folder draws few rows, and the keyboard reaches all of it', async ({ easel, page }) => {
  await openFolder(page, await zipOf(Object.fromEntries([...MANY, ['a/b.txt', 'b']])));
  const files = filesDrawer(page);
  await expect(files.drawer).toBeVisible();
  await files.button('data').press('ArrowRight');
  await page.keyboard.press('End');
  await expect(files.drawer.getByRole('button', { name: /^row-399/ })).toBeFocused();
  expect(await files.drawer.getByRole('listitem').count()).toBeLessThan(60);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(easel.editor).toHaveText('398');
  await files.drawer.getByRole('button', { name: /^row-398/ }).press('ArrowLeft');
  await expect(files.button('data')).toBeFocused();
  await page.keyboard.press('ArrowLeft');
  await expect(files.drawer.getByRole('listitem')).toHaveCount(2);
});

test('on a project’s page, the tree downloads an absent file and marks a deleted one', async ({
  easel: _,
  page,
}) => {
  const dot = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');
  const github = await startGitHub({ 'src/main.py': 'one\n', 'logo.gif': dot });
  await saveGitHub(page, github.url);
  await openRepository(page, 'acme/app', { place: 'Project' });
  const tree = page.getByRole('list', { name: 'File tree' });
  await page.getByRole('tab', { name: 'Files' }).click();
  await tree.getByRole('button', { name: 'logo.gif not downloaded' }).dblclick();
  await expect(page.getByRole('img', { name: 'logo.gif' })).toBeVisible();
  await page.getByRole('button', { name: 'All files' }).click();
  await expect(tree.getByRole('button', { name: /^logo\.gif 37 \w+$/ })).toBeFocused();
  await tree.getByRole('button', { name: 'Actions for src/main.py' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(tree.getByRole('button', { name: /^main\.py ?, deleted$/ })).toBeVisible();
  github.close();
});

test('a file that was written over an absent one is deleted or renamed for the repository too', async ({
  easel,
  model,
  page,
}) => {
  const github = await startGitHub({ 'a.bin': Uint8Array.of(0, 1), 'b.bin': Uint8Array.of(0, 2) });
  await saveGitHub(page, github.url);
  await openRepository(page, 'acme/app');
  await callTools(easel, model, runBash('echo x > a.bin; echo y > b.bin'));
  const tree = page.getByRole('list', { name: 'File tree' });
  await tree.getByRole('button', { name: 'Actions for a.bin' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(tree.getByRole('button', { name: /^a\.bin ?, deleted$/ })).toBeVisible();
  await tree.getByRole('button', { name: 'Actions for b.bin' }).click();
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await page.getByLabel('Path').fill('c.bin');
  await page.keyboard.press('Enter');
  await expect(tree.getByRole('button', { name: /^b\.bin ?, deleted$/ })).toBeVisible();
  github.close();
});
