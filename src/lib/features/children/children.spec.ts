import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, test } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { gitApply, startGitHub } from '../../../../tests/support/servers/github-server';
import { call, childScript, gate, launch } from '../../../../tests/support/servers/model-server';

const edit = (old_text: string, new_text: string) =>
  call('edit_file', { path: 'a.txt', edits: [{ old_text, new_text }] });
const cardOf = (page: Page, title: string) =>
  page.getByRole('region', { name: `Child conversation: ${title}` });

test('three children work at once, and two edits of one file are merged', async ({ easel, model, page }) => {
  const hold = gate();
  childScript(model, 'Top', edit('top', 'TOP'), { text: [hold, 'Did the top.'] });
  childScript(model, 'End', edit('end', 'END'), { text: [hold, 'Did the end.'] });
  childScript(
    model,
    'Fetch',
    call('run_code', { language: 'bash', code: 'echo hi', network: true }),
    'Not allowed.',
  );
  model.reply(
    call('open_canvas', { filename: 'a.txt', content: 'top\nmiddle\nend\n' }),
    launch({ task: 'Top' }, { task: 'End' }, { task: 'Fetch', workspace: 'shared' }),
    'Waiting.',
    call('apply_child_changes', { child: 'Top' }),
    'I took the top.',
  );
  await easel.send('Split it');
  await expect(page.getByText('Waiting for 3 child conversations')).toBeVisible();
  await expect(cardOf(page, 'Top')).toContainText('Running');
  await expect(page.getByRole('region', { name: 'Approval' })).toContainText('in “Fetch”');
  await expect(easel.sidebar.getByRole('link')).toHaveText(['Test conversation', 'Top', 'End', 'Fetch']);
  await easel.button('Deny').click();
  hold.release();
  await expect(easel.replies.last()).toContainText('I took the top.');
  await expect(easel.editor).toHaveText('TOPmiddleend');

  await cardOf(page, 'End').getByRole('button', { name: 'Review changes' }).click();
  await expect(page.getByRole('dialog').getByRole('insertion')).toHaveText(['END']);
  await easel.button('Apply changes').click();
  await expect(easel.editor).toHaveText('TOPmiddleEND');
  await expect(easel.button('Review changes')).toHaveCount(0);

  await easel.button(/^Applied the changes of “Top”/).click();
  await easel.button('Undo').click();
  await expect(easel.editor).toHaveText('topmiddleEND');
  await cardOf(page, 'Top').getByRole('button', { name: 'Review changes' }).click();
  await easel.button('Apply changes').click();
  await expect(easel.editor).toHaveText('TOPmiddleEND');

  await cardOf(page, 'End').getByRole('link').click();
  await expect(easel.replies).toHaveText([/Did the end\./]);
  await page.getByRole('paragraph').filter({ hasText: 'Launched by' }).getByRole('link').click();
  await expect(cardOf(page, 'Fetch')).toContainText(/Finished\s+Not allowed/);
});

test('deleting a parent says that the files which its child shares stay', async ({ easel, model, page }) => {
  childScript(model, 'Help', call('write_file', { path: 'a.txt', content: 'Shared' }), 'Helped.');
  model.reply(launch({ task: 'Help', workspace: 'shared' }), 'Waiting.', 'Done.');
  await easel.ask('Get help');
  await easel.menu('Delete');
  await expect(page.getByRole('dialog')).toContainText('Its files stay, since “Help” shares them.');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();

  await easel.sidebar.getByRole('link', { name: 'Help', exact: true }).click();
  const files = filesDrawer(page);
  await files.open();
  await expect(files.menu('a.txt')).toBeVisible();
});

test('a child on a private repository stops with its parent, goes on, and gives a patch', async ({
  easel,
  model,
  page,
}) => {
  const files = { 'a.txt': 'top\nend\n' };
  const github = await startGitHub(files, { token: 'secret' });
  await page.goto('./#/settings/github');
  await page.getByLabel('Token').fill('secret');
  await page.getByLabel('API address').fill(github.url);
  await easel.button('Save').click();
  await expect(page.getByText('Saved, with a token.')).toBeVisible();
  await page.goto('./#/');

  const hold = gate();
  childScript(model, 'Fix', edit('top', 'TOP'), { text: [hold] }, 'Fixed.');
  model.reply(
    launch({ task: 'Fix', workspace: 'repository', repository: 'acme/app' }),
    'Waiting.',
    'It is fixed.',
  );
  await easel.send('Fix the repository');
  await easel.button('Approve').click();
  await hold.reached;
  github.close();
  await expect(page.getByText('Waiting for a child conversation')).toBeVisible();
  await easel.button('Stop').click();
  await expect(cardOf(page, 'Fix')).toContainText(/Stopped[^]*acme\/app at main/);
  await easel.button('Continue Fix').click();
  await expect(easel.replies.last()).toContainText('It is fixed.');

  await easel.button('Review changes').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    easel.button('Download patch').click(),
  ]);
  expect(gitApply(files, readFileSync(await download.path(), 'utf8'))).toEqual({ 'a.txt': 'TOP\nend\n' });
});
