import { filesDrawer, privateDisk } from '../support/browser/files';
import { expect, test } from '../support/fixtures';

test('a linked folder is mirrored both ways, and nothing on disk is lost unasked', async ({ page }) => {
  const files = filesDrawer(page);
  const disk = await privateDisk(page);
  await page.goto('./');
  for (const path of [
    '.env',
    'server.pem',
    'node_modules/a/index.js',
    'dist/out.js',
    'src/main.rs',
    'skip.txt',
    'both.txt',
  ])
    await disk.write(path, 'theirs');
  await disk.write('.gitignore', 'dist/\n');
  await files.open();
  await files.upload({ 'both.txt': 'ours', 'mine.txt': 'mine', '.npmrc': 'planted' });

  await files.button('Link a folder').click();
  const list = page.getByRole('dialog', { name: 'Link site' });
  await expect(list.getByRole('listitem')).toHaveText([/both\.txt/, /skip\.txt/, /src\/main\.rs/]);
  expect(await disk.read('mine.txt')).toBeNull();
  await list.getByRole('checkbox', { name: 'skip.txt' }).uncheck();
  await list.getByRole('button', { name: 'Link folder' }).click();
  await expect(files.menu('src/main.rs')).toBeVisible();
  await expect.poll(() => disk.read('mine.txt')).toBe('mine');

  await files.button('Keep both').click();
  await expect.poll(() => disk.read('both-2.txt')).toBe('ours');
  expect(await disk.read('both.txt')).toBe('theirs');
  expect(await disk.read('.npmrc')).toBeNull();
  await expect(files.menu('skip.txt')).toBeHidden();

  await disk.write('mine.txt', 'edited on disk');
  await files.view('mine.txt');
  await expect(files.canvas).toContainText('Revision 2');
  await expect(files.canvas).toContainText('edited on disk');

  await files.choose('mine.txt', 'Delete');
  await expect(files.button('Delete on disk')).toBeVisible();
  expect(await disk.read('mine.txt')).toBe('edited on disk');
  await files.button('Delete on disk').click();
  await expect.poll(() => disk.read('mine.txt')).toBeNull();

  await disk.remove('src/main.rs');
  await files.button('Write it again').click();
  await expect.poll(() => disk.read('src/main.rs')).toBe('theirs');

  await disk.write('later.txt', 'new');
  await files.button('Review').click();
  await page.getByRole('button', { name: 'Add files', exact: true }).click();
  await expect(files.menu('later.txt')).toBeVisible();
  await expect(files.menu('skip.txt')).toBeHidden();
  await expect(page.getByRole('status').filter({ hasText: 'Saving' })).toBeHidden();

  await page.evaluate(() => (sessionStorage.lapsed = true));
  await page.reload();
  await disk.write('later.txt', 'changed meanwhile');
  await page.getByRole('button', { name: 'Reconnect folder' }).click();
  await files.open();
  await files.view('later.txt');
  await expect(files.canvas).toContainText('changed meanwhile');
});

test('likely secrets start unticked, with the reason, and so do those that come later', async ({ page }) => {
  const files = filesDrawer(page);
  const disk = await privateDisk(page);
  await page.goto('./');
  for (const path of ['token.json', 'terraform.tfstate', 'secrets/prod.yaml', 'tokenizer.py'])
    await disk.write(path, 'text');
  await files.open();
  await files.button('Link a folder').click();
  const list = page.getByRole('dialog', { name: 'Link site' }).getByRole('list');
  await expect(list.getByRole('checkbox', { checked: false })).toHaveCount(3);
  await expect(list.getByRole('listitem')).toHaveText([
    /In a folder named secrets/,
    /Named like/,
    /Named like/,
    /tokenizer/,
  ]);
  const all = (count: number) => page.getByRole('checkbox', { name: `${count} of 4 files` });
  await expect(all(1)).toBeChecked({ indeterminate: true });
  await all(1).click();
  await expect(all(0)).not.toBeChecked();
  await list.getByRole('checkbox', { name: 'terraform.tfstate' }).check();
  await all(1).click();
  await expect(all(2)).toBeChecked({ indeterminate: true });
  await page.getByRole('button', { name: 'Link folder' }).click();
  await expect(files.menu('tokenizer.py')).toBeVisible();
  await expect(files.menu('terraform.tfstate')).toBeVisible();

  await disk.write('deploy.sh', `GH=ghp_${'a1B2c3'.repeat(6)}`);
  await files.button('Review').click();
  await expect(page.getByText('Seems to hold a GitHub token')).toBeVisible();
  await page.getByRole('button', { name: 'Add files', exact: true }).click();
  await expect(files.button('Review')).toBeHidden();
  for (const path of ['deploy.sh', 'token.json']) await expect(files.menu(path)).toBeHidden();
});

test('Open in IDE downloads and says why, until a linked folder has a path', async ({ page }) => {
  const files = filesDrawer(page);
  const disk = await privateDisk(page);
  const openInIde = page.getByRole('button', { name: 'Open in IDE' });
  await page.goto('./');
  await files.open();
  await files.upload({ 'my main.rs': 'fn main() {}' });
  await files.choose('my main.rs', 'Open in canvas');
  const [download] = await Promise.all([page.waitForEvent('download'), openInIde.click()]);
  expect(download.suggestedFilename()).toBe('my main.rs');
  await expect(page.getByText('only open a file in a linked folder')).toBeVisible();

  await page.getByRole('button', { name: 'Link a folder' }).click();
  await files.button('Link a folder').click();
  await page.getByRole('button', { name: 'Link folder' }).click();
  await files.button('Folder actions').click();
  await page.getByRole('menuitem', { name: 'Path and editor' }).click();
  await page.getByLabel('Folder path').fill('/home/me/site');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(files.drawer).toContainText('/home/me/site');
  await files.close();

  await page.getByRole('textbox', { name: 'Canvas' }).fill('fn typed() {}');
  // Cancelled, so that no editor on this computer starts.
  await page.evaluate(() =>
    navigation.addEventListener('navigate', (event) => {
      event.preventDefault();
      sessionStorage.opened = event.destination.url;
    }),
  );
  await openInIde.click();
  await expect
    .poll(() => page.evaluate(() => sessionStorage.opened))
    .toBe('vscode://file/home/me/site/my%20main.rs');
  expect(await disk.read('my main.rs')).toBe('fn typed() {}');
});

test('on a phone the list of files fills the dialog, and a reason stands below its path', async ({
  page,
}) => {
  const files = filesDrawer(page);
  const disk = await privateDisk(page);
  const long = `${'a-long-name/'.repeat(7)}secrets/prod.yaml`;
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('./');
  for (const path of [long, ...'abcdefghijklmn']) await disk.write(path, 'text');
  await files.open();
  await files.button('Link a folder').click();
  const rows = page.getByRole('dialog', { name: 'Link site' }).getByRole('listitem');
  await expect(rows.nth(8)).toBeInViewport();
  await expect(page.getByText('Likely secrets start unticked.')).toBeInViewport();
  const [pathBottom, reasonTop] = await rows.getByText('In a folder named secrets').evaluate((reason) => {
    const path = new Range();
    path.selectNode(reason.parentElement!.firstChild!);
    return [path.getBoundingClientRect().bottom, reason.getBoundingClientRect().top];
  });
  expect(reasonTop).toBeGreaterThanOrEqual(pathBottom);
});
