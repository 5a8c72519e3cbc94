import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, test as base } from '../../../../tests/support/browser/easel';
import { attach, filesDrawer } from '../../../../tests/support/browser/files';
import { openRepository, repositoryBar, saveGitHub } from '../../../../tests/support/browser/repository';
import { file } from '../../../../tests/support/samples/documents';
import { gitApply, startGitHub, type GitHubServer } from '../../../../tests/support/servers/github-server';
import { gate } from '../../../../tests/support/servers/model-server';

const TOKEN = 'token-for-the-tests';
const FILES = {
  'app.py': 'def total(prices):\n    return 0\n',
  'notes.txt': '\ufeffone\r\ntwo\nthree\r\n',
  'README.md': '# App\r\n\r\n*  One\r\n',
};
const MENDED = FILES['app.py'].replace('0', 'sum(prices)');

const test = base.extend<{ github: GitHubServer }>({
  github: async ({}, use) => {
    const github = await startGitHub(FILES, { token: TOKEN, isPublic: true });
    await use(github);
    github.close();
  },
});

const write = (path: string, content: string) => ({ name: 'write_file', arguments: { path, content } });
const MEND = {
  name: 'edit_file',
  arguments: { path: 'app.py', edits: [{ old_text: '0', new_text: 'sum(prices)' }] },
};
const PROPOSE = { name: 'propose_commit', arguments: { message: 'Add up the prices' } };

async function start(page: Page, github: GitHubServer, token = TOKEN) {
  await saveGitHub(page, github.url, token);
  await openRepository(page, 'acme/app');
  await expect(repositoryBar(page)).toBeVisible();
}

function dialogsOf(page: Page) {
  const files = filesDrawer(page);
  const dialog = page.getByRole('dialog', { name: 'Commit', exact: true });
  const pull = page.getByRole('dialog', { name: 'Open pull request' });
  const button = (name: string) => dialog.getByRole('button', { name, exact: true });
  const tick = (name: string) => dialog.getByRole('checkbox', { name, exact: true });
  const open = () => files.open().then(() => files.button('Commit').click());
  const [message, branch] = [
    dialog.getByLabel('Commit message'),
    dialog.getByLabel('Branch', { exact: true }),
  ];
  return { files, dialog, pull, button, tick, open, message, branch };
}

test('the ticked files are committed with a drafted message, and a pull request follows', async ({
  page,
  easel,
  model,
  github,
}) => {
  const { files, dialog, pull, button, tick, open, message, branch } = dialogsOf(page);
  await start(page, github);
  await attach(page, file('brief.txt', 'A private brief\n'));
  model.reply(
    { toolCalls: [MEND, write('.github/workflows/ci.yml', 'on: push\n')] },
    'Done.',
    '"Add up the prices"',
  );
  await easel.ask('Mend it');

  await open();
  await expect(message).toHaveValue('Add up the prices');
  expect(JSON.stringify(model.requests.at(-1))).not.toContain('brief');
  await expect(tick('brief.txt')).not.toBeChecked();
  await expect(dialog).toContainText('Attached to a message');
  await expect(dialog).toContainText('a push runs them');
  await tick('.github/workflows/ci.yml').uncheck();
  await expect(dialog).not.toContainText('a push runs them');
  await branch.fill('main');
  await expect(button('Commit')).toBeDisabled();
  await branch.fill('sum');
  await button('Commit').dblclick();

  await expect(pull.getByLabel('Title')).toHaveValue('Add up the prices');
  expect(github.repository.git('log', '--format=%s', '--name-only', 'main..sum')).toBe(
    'Add up the prices\n\napp.py',
  );
  await pull.getByLabel('Description').fill('It was always 0.');
  await pull.getByRole('button', { name: 'Not now' }).click();
  await files.button('Open pull request').click();
  await expect(pull.getByLabel('Description')).toHaveValue('It was always 0.');
  await pull.getByRole('button', { name: 'Open pull request' }).click();
  await pull.getByRole('button', { name: 'Done' }).click();
  await expect(files.drawer.getByRole('link', { name: 'Pull request #1' })).toHaveAttribute(
    'href',
    /^http.*\/pull\/1$/,
  );
  expect(github.state.pulls).toHaveLength(1);
});

test('a typed message outlasts a draft, closing and a lost answer, and typing keeps line ends', async ({
  page,
  easel,
  model,
  github,
}) => {
  const { files, dialog, pull, button, open, message, branch } = dialogsOf(page);
  await start(page, github);
  await files.open();
  await files.view('README.md');
  await expect(easel.editor).toContainText('One');
  await files.view('notes.txt');
  await easel.editor.getByText('three').click();
  for (const key of ['End', '!', 'Enter', '4', 'Control+Home', '1']) await page.keyboard.press(key);

  const hold = gate();
  model.reply({ text: ['Too ', hold, 'late'] });
  await open();
  await hold.reached;
  await message.fill('My words');
  hold.release();
  await page.keyboard.press('Escape');
  await open();
  await expect(message).toHaveValue('My words');

  const name = 'easel/my-words';
  await expect(branch).toHaveValue(name);
  github.intercept((_, answer) =>
    github.repository.ref(`refs/heads/${name}`)
      ? 'lost'
      : answer().then((reply) => (github.repository.ref(`refs/heads/${name}`) ? 'lost' : reply)),
  );
  await button('Commit').click();
  await expect(dialog.getByRole('alert')).toBeVisible();
  await expect(message).toHaveValue('My words');
  github.intercept();
  await easel.saved();
  await page.reload();
  await open();
  await expect(pull).toContainText(`Pushed 1 file to ${name}`);
  expect(github.repository.git('log', '--format=%s', '--name-only', `main..${name}`)).toBe(
    'My words\n\nnotes.txt',
  );
  expect(String(github.repository.run(['show', `${name}:notes.txt`]))).toBe(
    '\ufeff1one\r\ntwo\nthree!\r\n4\r\n',
  );
});

test('the agent’s proposal is reviewed in a second tab, which pushes what it showed', async ({
  page,
  easel,
  model,
  github,
}) => {
  await start(page, github);
  model.reply({ toolCalls: [MEND, PROPOSE] }, 'It is pushed.');
  await easel.send('Mend it and commit');
  const other = await easel.newTab();
  const { dialog, pull, button, message, branch } = dialogsOf(other.page);
  await other.button('Review and commit').click();
  await expect(other.button('Approve')).toHaveCount(0);
  await expect(message).toHaveValue('Add up the prices');
  await expect(branch).toHaveValue('easel/add-up-the-prices');

  const { files } = dialogsOf(page);
  await files.open();
  await files.view('app.py');
  await easel.editor.pressSequentially('# later');
  await expect(dialog).toContainText('Files have changed since');
  await button('Commit').click();
  await expect(pull).toBeVisible();
  await expect(easel.replies.last()).toContainText('It is pushed.');
  const sha = github.repository.ref('refs/heads/easel/add-up-the-prices');
  expect(String(github.repository.run(['show', `${sha}:app.py`]))).toBe(MENDED);
  expect(JSON.stringify(model.requests.at(-1))).toContain(`pushed commit ${sha}`);
});

test('without a token the dialog asks for no message, and offers a patch', async ({
  page,
  easel,
  model,
  github,
}) => {
  const { dialog, button, open, message } = dialogsOf(page);
  await start(page, github, '');
  model.reply({ toolCalls: [MEND] }, 'Done.');
  await easel.ask('Mend it');
  await open();
  await expect(dialog).toContainText('no token for acme/app');
  await expect(message).toHaveCount(0);
  const download = page.waitForEvent('download');
  await button('Download patch').click();
  expect(gitApply(FILES, await readFile(await (await download).path(), 'utf8'))).toEqual({
    ...FILES,
    'app.py': MENDED,
  });
  expect(model.requests).toHaveLength(2);
});

test('a reload drops the proposal, and the agent hears of the commit that is then made by hand', async ({
  page,
  easel,
  model,
  github,
}) => {
  const { pull, button, open, message } = dialogsOf(page);
  await start(page, github);
  model.reply({ toolCalls: [MEND, PROPOSE] }, 'By hand', 'I see.');
  await easel.send('Mend it and commit');
  await expect(easel.button('Review and commit')).toBeVisible();
  await easel.saved();
  await page.reload();
  await expect(easel.button('Continue')).toBeVisible();
  await expect(easel.button('Review and commit')).toHaveCount(0);

  await open();
  await expect(message).toHaveValue('By hand');
  await button('Commit').click();
  await pull.getByRole('button', { name: 'Not now' }).click();
  await page.keyboard.press('Escape');
  await easel.button('Continue').click();
  await expect(easel.replies.last()).toContainText('I see.');
  expect(JSON.stringify(model.requests.at(-1))).toContain('The user pushed commit');
});

test('the branch’s name follows the message until it is edited', async ({ page, easel, model, github }) => {
  const { open, message, branch } = dialogsOf(page);
  github.repository.push({ 'a.txt': 'a' }, { branch: 'easel/taken' });
  await start(page, github);
  model.reply({ toolCalls: [MEND] }, 'Done.', 'Add up the prices');
  await easel.ask('Mend it');
  await open();
  await expect(branch).toHaveValue('easel/add-up-the-prices');
  await message.fill('Taken\n\nWith a reason.');
  await expect(branch).toHaveValue('easel/taken-2');
  await branch.fill('mine');
  await message.fill('Something else');
  await expect(branch).toHaveValue('mine');
});

test('Stop ends a wait for the rate limit and says so, and git’s hints do not look like errors', async ({
  page,
  easel,
  model,
  github,
}) => {
  const { dialog, button, tick, open, message } = dialogsOf(page);
  await start(page, github);
  const toLfs = [write('.gitattributes', '*.csv filter=lfs\n'), write('rows.csv', '1\n')];
  model.reply({ toolCalls: [MEND, ...toLfs] }, 'Done.', 'Add up the prices');
  await easel.ask('Mend it');
  await open();
  await expect(message).toHaveValue('Add up the prices');
  await expect(tick('rows.csv')).toBeDisabled();
  github.limit({ seconds: 1800 });
  await button('Commit').click();
  await expect(dialog).toContainText('rate limit');
  await button('Stop').click();
  await expect(page.getByText('Stopped. This attempt pushed nothing.')).toBeVisible();

  await page.reload();
  await expect(page.getByText('Done.')).toBeVisible();
  await page.keyboard.press('Control+`');
  const field = page.getByRole('textbox', { name: 'Terminal input' });
  await field.fill('git --version; git log --oneline; git diff --stat; git show nothing');
  await field.press('Enter');
  const colourOf = (text: RegExp) =>
    page
      .getByRole('log', { name: 'Terminal' })
      .getByText(text)
      .first()
      .evaluate((each) => getComputedStyle(each).color);
  expect(await colourOf(/^hint: History/)).not.toBe(await colourOf(/fatal: ambiguous/));
});
