import { filesDrawer } from '../support/browser/files';
import { repositoryBar, saveGitHub, showOpenDialog } from '../support/browser/repository';
import { runBash, START } from '../support/browser/scripts';
import { expect, test } from '../support/browser/tour';
import { PIXEL } from '../support/samples/documents';
import { startGitHub } from '../support/servers/github-server';

const TOKEN = 'token-for-the-tour';
const CART = `from decimal import Decimal


def total(prices: list[Decimal], discount: Decimal = Decimal(0)) -> Decimal:
    """The price of a cart, after a discount between 0 and 1."""
    return sum(prices) - discount
`;
const FILES = {
  'README.md': '# Shop\n\nA cart and its tests.\n',
  'shop/cart.py': CART,
  'shop/legacy.py': 'RATE = 0.2\n',
  'docs/logo.png': PIXEL,
  vendor: { content: '1'.repeat(40), mode: '160000' },
};
const write = (path: string, content: string) => ({ name: 'write_file', arguments: { path, content } });
const WORK = [
  {
    name: 'edit_file',
    arguments: { path: 'shop/cart.py', edits: [{ old_text: '- discount', new_text: '* (1 - discount)' }] },
  },
  write('tests/test_discounts_on_large_carts.py', 'def test_half():\n    assert total([4], 0.5) == 2\n'),
  write('.github/workflows/test.yml', 'on: push\n'),
  runBash('rm shop/legacy.py'),
  { name: 'propose_commit', arguments: { message: 'Take the discount as a share of the total' } },
];

test('a repository, from its opening to a pull request', async ({ easel, model, page, tour }) => {
  const github = await startGitHub(FILES, { token: TOKEN });
  const files = filesDrawer(page);
  await saveGitHub(page, github.url, TOKEN);
  const opening = await showOpenDialog(page);
  await opening.getByRole('textbox', { name: 'Repository' }).fill('acme/app');
  await tour.look('repository-open', opening);
  await easel.button('Open').click();
  await expect(opening).toBeHidden();

  model.reply({ toolCalls: WORK }, 'The fix is pushed.');
  // The drawer opens by itself, but not on a phone.
  if (page.viewportSize()!.width >= 768) await files.close();
  await easel.send('Mend the discount, and commit it');
  await expect(easel.button('Review and commit')).toBeVisible(START);
  await tour.look('repository-proposal', easel.button('Review and commit'));

  await files.open();
  await tour.look('repository-drawer', repositoryBar(page));
  await files.button('Go to file').click();
  await page.getByRole('combobox', { name: 'File name' }).fill('car');
  await tour.peek('repository-go-to-file', '2 files');
  await files.button('All changes').click();
  await tour.peek('repository-changes', 'on: push');
  await files.close();

  await easel.button('Review and commit').click();
  const commit = page.getByRole('dialog', { name: 'Commit', exact: true });
  await tour.look('repository-commit', commit.getByLabel('Commit message'));
  await commit.getByRole('button', { name: 'Commit', exact: true }).click();
  const pull = page.getByRole('dialog', { name: 'Open pull request' });
  await tour.look('repository-pull-request', pull.getByLabel('Title'));
  await pull.getByRole('button', { name: 'Open pull request' }).click();
  await tour.peek('repository-pull-request-open', 'The pull request is open.');
  await easel.idle();
  await easel.button('Regenerate').click();
  await tour.peek('repository-undo', 'The commit stays on the host');

  github.intercept(() => new Promise(() => undefined));
  await files.open();
  await files.button('Download all').click();
  await tour.look('repository-download-all', files.button('Cancel'));
  await files.button('Cancel').click();
  github.intercept();

  await files.choose('README.md', 'Delete');
  github.repository.push(
    { 'README.md': '# The shop\n', 'shop/tax.py': 'RATE = 0.19\n' },
    { branch: github.state.pulls[0].head, message: 'Add the tax' },
  );
  await files.button('Update from branch').click();
  await tour.peek('repository-update', 'To look at before you commit');

  await files.button('Terminal').click();
  const terminal = page.getByRole('textbox', { name: 'Terminal input' });
  await terminal.fill('git status && git log --oneline');
  await terminal.press('Enter');
  await expect(page.getByRole('log', { name: 'Terminal' })).toContainText('Add the tax', START);
  await tour.look('repository-terminal', terminal);
  github.close();
});
