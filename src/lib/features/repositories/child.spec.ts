import { expect, test } from '../../../../tests/support/browser/easel';
import { startGitHub } from '../../../../tests/support/servers/github-server';
import { call, childScript, lastText, launch } from '../../../../tests/support/servers/model-server';

test('a repository child ends in a pull request, without leaving its parent', async ({
  easel,
  model,
  page,
}) => {
  const github = await startGitHub({ 'a.txt': 'top\nend\n', 'b.txt': 'b\n' }, { token: 'github-token' });
  await page.goto('./#/settings/github');
  await page.getByLabel('Token').fill('github-token');
  await page.getByLabel('API address').fill(github.url);
  await easel.button('Save').click();
  await expect(page.getByText('Saved, with a token.')).toBeVisible();
  await page.goto('./#/');

  childScript(
    model,
    'Fix',
    call('edit_file', { path: 'a.txt', edits: [{ old_text: 'top', new_text: 'TOP' }] }),
    call('write_file', { path: 'notes.txt', content: 'Notes\n' }),
    call('propose_commit', { message: 'Shout at the top' }),
    'Fixed.',
  );
  model.reply(
    launch({ task: 'Fix', workspace: 'repository', repository: 'acme/app' }),
    'Waiting.',
    'It is fixed.',
    'Add notes',
    'Yes.',
  );
  github.limit({ seconds: 2, after: 4 });
  await easel.send('Fix the repository');
  await easel.button('Approve').click();
  await expect(page.getByText(/^Waiting until .* for GitHub’s rate limit/).first()).toBeVisible();

  const card = page.getByRole('region', { name: 'Child conversation: Fix' });
  const dialog = (name: string) => page.getByRole('dialog', { name });
  await expect(page.getByRole('region', { name: 'Approval' })).toContainText('A commit in “Fix”');
  await easel.button('Review and commit').click();
  await dialog('Commit').getByRole('checkbox', { name: 'notes.txt' }).uncheck();
  await dialog('Commit').getByLabel('Branch').fill('fix/top');
  await dialog('Commit').getByRole('button', { name: 'Commit', exact: true }).click();
  await expect(dialog('Open pull request')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(easel.replies.last()).toContainText('It is fixed.');
  await expect(card).toContainText('Pushed to fix/top');
  expect(github.repository.git('diff', '--name-status', 'main', 'fix/top')).toBe('M\ta.txt');

  await easel.saved();
  await page.reload();
  await card.getByRole('button', { name: 'Open pull request' }).click();
  await dialog('Open pull request').getByRole('button', { name: 'Open pull request' }).click();
  await expect(page.getByRole('dialog').getByRole('link', { name: 'Pull request #1' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(card.getByRole('link', { name: 'Pull request #1' })).toHaveAttribute(
    'href',
    /acme\/app\/pull\/1$/,
  );
  expect(github.state.pulls).toMatchObject([{ head: 'fix/top', base: 'main', title: 'Shout at the top' }]);

  await card.getByRole('button', { name: 'Review changes' }).click();
  await expect(dialog('Review changes').getByRole('group')).toHaveText([/notes\.txt/]);
  await dialog('Review changes').getByRole('button', { name: 'Commit' }).click();
  await expect(dialog('Commit').getByLabel('Commit message')).toHaveValue('Add notes');
  await dialog('Commit').getByRole('button', { name: 'Commit', exact: true }).click();
  await expect(card.getByRole('button', { name: 'Review changes' })).toHaveCount(0);
  expect(github.repository.git('log', '--format=%s', 'fix/top')).toBe('Add notes\nShout at the top\nStart');

  await easel.ask('Is there a pull request?');
  await expect(easel.replies.last()).toContainText('Yes.');
  expect(lastText(model.requests.at(-1)!)).toContain('opened pull request #1');
  github.close();
});
