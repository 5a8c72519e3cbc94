import { expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { openRepository, saveGitHub } from '../../../../tests/support/browser/repository';
import { START, test } from '../../../../tests/support/browser/scripts';
import { startGitHub } from '../../../../tests/support/servers/github-server';

const TOKEN = 'token-for-the-tests';
const PUSHED = 'The commit stays on the host, and undoing them makes a new uncommitted change.';
const WORK = {
  toolCalls: [
    { name: 'edit_file', arguments: { path: 'app.py', edits: [{ old_text: '0', new_text: '1' }] } },
    { name: 'write_file', arguments: { path: 'new.py', content: 'new\n' } },
  ],
};
const [DONE, UNDONE] = [
  [' M app.py', '?? new.py'],
  [' M app.py', ' D new.py'],
];

test('the tree, All changes and git status stay true through undoing and reverting, around a commit', async ({
  page,
  easel,
  model,
}) => {
  const github = await startGitHub({ 'app.py': 'total = 0\n' }, { token: TOKEN });
  await saveGitHub(page, github.url, TOKEN);
  await openRepository(page, 'acme/app');
  const files = filesDrawer(page);
  const changes = page.getByRole('dialog', { name: 'All changes' });
  const question = page.getByRole('dialog', { name: /^Undo/ });
  const terminal = page.getByRole('textbox', { name: 'Terminal input' });
  await files.button('Terminal').click();

  let checks = 0;
  async function expectStatus(lines: string[]) {
    const paths = lines.map((line) => line.slice(3));
    const marks = lines.map((line) => ({ M: 'changed', '?': 'added', D: 'deleted' })[line[1]]);
    await files.open();
    await expect(files.drawer.getByRole('button', { name: /, (changed|added|deleted)$/ })).toHaveText(
      paths.map((path, at) => new RegExp(`${path}.*, ${marks[at]}`, 's')),
    );
    await terminal.fill(`git status --short; echo ${++checks}`);
    await terminal.press('Enter');
    await expect(page.locator('[data-command] pre').last()).toHaveText([...lines, checks].join('\n'), START);
    await files.button('All changes').click();
    await expect(changes).toContainText(lines.length > 0 ? `${lines.length} file` : 'No changes');
    await expect(changes.getByRole('navigation').getByRole('button')).toContainText(paths);
    await page.keyboard.press('Escape');
  }

  /** Answers the question of Regenerate or Edit, and waits for the new reply. */
  async function replace(how: 'Regenerate' | 'Edit', answer: string, isPushed: boolean, ...work: object[]) {
    const text = `Reply after ${checks} checks`;
    model.reply(...work, text);
    await easel.button(how).click();
    if (how === 'Edit') await easel.button('Save and send').click();
    await expect(question).toContainText('app.py and new.py');
    await expect(question.getByText(PUSHED)).toHaveCount(isPushed ? 1 : 0);
    await easel.button(answer).click();
    await expect(easel.replies).toContainText(text);
    await easel.idle();
  }

  async function revert(path: string) {
    await files.button('All changes').click();
    await changes.getByRole('group', { name: path }).getByRole('button', { name: 'Revert file' }).click();
    await expect(changes).toContainText(`Reverted ${path}.`);
    await page.keyboard.press('Escape');
  }

  model.reply(WORK, 'Done.');
  await easel.ask('Work');
  await replace('Regenerate', 'Keep changes', false);
  await expectStatus(DONE);
  await easel.button('Previous version').click();
  await replace('Edit', 'Undo changes', false, WORK);
  await revert('new.py');
  await expectStatus([' M app.py']);
  await replace('Regenerate', 'Undo changes', false, WORK);
  await expectStatus(DONE);

  model.reply('Count from one');
  await files.button('Commit').click();
  await expect(page.getByLabel('Commit message')).toHaveValue('Count from one');
  await page.getByLabel('Commit message').press('Control+Enter');
  await easel.button('Not now').click();
  await expectStatus([]);

  await easel.button('Undo all').click();
  await expect(question).toContainText(PUSHED);
  await easel.button('Undo changes').click();
  await expect(easel.button('Undo all')).toBeHidden();
  await expect(easel.replies.getByRole('button', { name: 'Branch from here' })).toBeFocused();
  await expectStatus(UNDONE);
  await revert('app.py');
  await revert('new.py');
  await expectStatus([]);

  await replace('Edit', 'Keep changes', true);
  await expectStatus([]);
  await easel.messages.getByRole('button', { name: 'Previous version' }).click();
  await replace('Regenerate', 'Undo changes', true);
  await expectStatus(UNDONE);
  expect(github.repository.git('log', '--format=%s', '--all')).toBe('Count from one\nStart');
  github.close();
});
