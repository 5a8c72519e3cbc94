import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { expect, test as base } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import {
  chooseSource,
  dropFromDisk,
  openFolder,
  openRepository,
  repositoryBar,
  showOpenDialog,
  saveGitHub,
} from '../../../../tests/support/browser/repository';
import { zipOf } from '../../../../tests/support/samples/zip';
import { startGitea } from '../../../../tests/support/servers/gitea-server';
import { startGitHub, type GitHubServer } from '../../../../tests/support/servers/github-server';
import { call, gate } from '../../../../tests/support/servers/model-server';

const TOKEN = 'test-token-1234';
const DOT = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');

const test = base.extend<{ github: GitHubServer; folder: string }>({
  github: async ({ page, easel: _ }, use) => {
    const files = {
      'README.md': '![The logo](logo.gif)\n',
      'AGENTS.md': 'Use tabs.\n',
      'logo.gif': DOT,
      lib: { content: '1'.repeat(40), mode: '160000' },
    };
    const github = await startGitHub(files, { token: TOKEN });
    await saveGitHub(page, github.url);
    await use(github);
    github.close();
  },
  folder: async ({}, use, info) => {
    const folder = info.outputPath('shop');
    const paths = ['main.py', 'src/cart.py', '.env', 'node_modules/a/b.js', 'out/c.txt', 'token.json'];
    for (const [path, text] of [...paths.map((each) => [each, each]), ['.gitignore', 'out/']]) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    await use(folder);
  },
});

const file = (page: Page, name: string) =>
  page.getByRole('dialog', { name: 'Files' }).getByText(name, { exact: true });

test('a private repository asks for a token, opens once, and reaches the agent', async ({
  page,
  easel,
  github,
  model,
}) => {
  const dialog = await showOpenDialog(page);
  await page.keyboard.type('acme/app');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('needs a token in the field above');
  await dialog.getByLabel('Token', { exact: true }).fill(TOKEN);
  await easel.button('Open').dblclick();

  await expect(repositoryBar(page)).toContainText(/acme\/app.*main/);
  await expect(easel.composer).toBeFocused();
  await expect(easel.sidebar.getByRole('link', { name: 'acme/app' })).toHaveCount(1);
  expect(github.requests.filter(({ path }) => path.includes('/git/trees/'))).toHaveLength(1);
  await easel.button('2 left out').click();
  await expect(page.getByRole('region', { name: /^Submodules/ })).toContainText('lib');
  await page.keyboard.press('Escape');

  await file(page, 'README.md').click();
  await expect(page.getByRole('img', { name: 'The logo' })).toHaveJSProperty('naturalWidth', 1);
  await expect(easel.button('1 left out')).toBeVisible();
  model.reply('Hello');
  await easel.ask('Hi');
  expect(JSON.stringify(model.requests[0].messages)).toMatch(/acme\/app, on branch main.*Use tabs/);
});

test('a rate limit shows its end, and Cancel leaves nothing', async ({ page, easel, github }) => {
  github.state.isPublic = true;
  github.limit({ seconds: 600, after: 2 });
  const dialog = await showOpenDialog(page);
  await dialog.getByRole('textbox', { name: 'Repository' }).fill('https://github.com/acme/app.git');
  await easel.button('Open').click();
  await expect(dialog.getByRole('alert')).toContainText(/goes on by itself at \d+:\d\d/);
  await expect(dialog.getByLabel('Token', { exact: true })).toBeVisible();
  await easel.button('Cancel').click();
  await page.reload();
  await expect(easel.button('Open a repository')).toBeVisible();
  await expect(easel.sidebar.getByRole('link', { name: 'acme/app' })).toHaveCount(0);
});

test('Download all shows its progress, goes on behind a closed drawer, and can be cancelled', async ({
  page,
  easel,
  github,
}) => {
  await openRepository(page, 'acme/app', { token: TOKEN });
  const files = filesDrawer(page);
  const downloads: string[] = [];
  page.on('download', (download) => downloads.push(download.suggestedFilename()));
  const hold = gate();
  github.intercept((_, answer) => hold.pass().then(answer));

  await files.button('Download all').click();
  await expect(files.drawer).toContainText('Added 2 of 3 files');
  await hold.reached;
  await Promise.all([page.waitForEvent('requestfailed'), files.button('Cancel').click()]);
  await expect(files.button('Download all')).toBeFocused();

  await files.button('Download all').click();
  await files.close();
  await files.open();
  await expect(files.drawer.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '67');
  hold.release();
  await expect(page.getByText('The zip lacks 1 file')).toBeVisible();
  await expect(easel.button('Cancel')).toBeHidden();
  await expect.poll(() => downloads).toEqual(['files.zip']);
});

test('a Gitea server is added from the dialog, and its pictures come when they are needed', async ({
  page,
  easel,
  model,
}) => {
  test.setTimeout(120_000);
  const gitea = await startGitea();
  try {
    const pictures = ['shown.gif', 'icons/named.gif', 'checked.gif', 'exported.gif', 'unused.gif'];
    const files = {
      ...Object.fromEntries(pictures.map((path) => [path, DOT])),
      'index.html':
        '<img alt="Shown" src="shown.gif"><script>const icon = (name) => `icons/${name}.gif`</script>',
      'check.html': '<img src="checked.gif" onload="document.body.append(`Width ${naturalWidth}`)">',
      'notes.md': '![Exported](exported.gif)\n',
      latest: { link: 'notes.md' },
    };
    const { url } = await gitea.createRepository(files, { private: true });
    await openRepository(page, url, { addServer: true, token: gitea.token });
    await expect(easel.button('6 left out')).toBeVisible();

    model.reply(
      call('check_page', { path: 'check.html' }),
      call('export_file', { path: 'notes.md', format: 'html' }),
      'Done.',
    );
    await easel.send('Check the page and export the notes');
    await expect(easel.replies.last()).toContainText('Done.', { timeout: 60_000 });
    expect(JSON.stringify(model.requests[1].messages)).toContain('Width 1');

    const downloading = page.waitForEvent('download');
    await easel.button('Download all').click();
    const zip = unzipSync(readFileSync(await (await downloading).path()));
    expect(Buffer.from(zip['unused.gif'])).toEqual(DOT);
    expect(Buffer.from(zip['notes.html']).toString()).toContain('data:image/');
    await expect(page.getByText('The zip lacks 1 file. latest is a symbolic link')).toBeVisible();

    await file(page, 'index.html').click();
    const preview = page.frameLocator('iframe[title^="Preview of"]').frameLocator('iframe');
    await expect(preview.getByRole('img', { name: 'Shown' })).toHaveJSProperty('naturalWidth', 1);
    await easel.button('Export').click();
    await expect(page.getByRole('list', { name: 'Embedded files' })).toContainText('named.gif');
  } finally {
    await gitea.close();
  }
});

test('a dropped folder says what stays out, and never mixes with other files', async ({
  page,
  easel,
  folder,
}) => {
  await openFolder(page, await zipOf({ 'demo-main/first.txt': 'First' }));
  await expect(file(page, 'first.txt')).toBeVisible();

  await dropFromDisk(easel.composer, folder);
  const dialog = page.getByRole('dialog', { name: 'Open shop' });
  await expect(dialog).toContainText('Easel copies 2 files');
  await expect(dialog.getByRole('region', { name: 'Left out' })).toContainText('node_modules/');
  await expect(dialog.getByRole('checkbox', { name: 'token.json' })).not.toBeChecked();
  await easel.button('Open').click();
  await expect(repositoryBar(page)).toContainText(/shop.*5 left out/);
  await expect(file(page, 'main.py')).toBeVisible();
  await expect(file(page, 'first.txt')).toHaveCount(0);
});

test('a chosen folder becomes a project, from the palette', async ({ page, easel, folder }) => {
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('dialog').getByRole('combobox').fill('Open a repo');
  await page.getByRole('option', { name: 'Open a repository' }).click();
  const dialog = page.getByRole('dialog', { name: /^Open / });
  await chooseSource(dialog, folder);
  await dialog.getByRole('checkbox', { name: 'token.json' }).check();
  await dialog.getByRole('radio', { name: 'Project' }).click();
  await easel.button('Open').click();
  await expect(page).toHaveURL(/#\/p\//);
  await expect(repositoryBar(page)).toBeVisible();
  await expect(easel.button('Close notification')).toHaveCount(0);
  await page.reload();
  await page.getByRole('tab', { name: 'Files' }).click();
  await expect(repositoryBar(page)).toContainText(/shop.*4 left out/);
  await expect(page.getByText('token.json')).toBeVisible();
});
