/** The whole way from a repository to a pull request, against a real Gitea. Real Git judges what arrives. */
import type { Page } from '@playwright/test';
import { violationsOn } from '../../../../tests/support/browser/accessibility';
import { expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { openRepository, repositoryBar } from '../../../../tests/support/browser/repository';
import { callTools, runBash, servePytest, test as base } from '../../../../tests/support/browser/scripts';
import { startGitea, type Gitea } from '../../../../tests/support/servers/gitea-server';

const PRICES = `"""Prices in cents."""


def total(prices):
    return sum(prices[1:])


def cheapest(prices):
    return min(prices)


def dearest(prices):
    return max(prices)


def label(cents):
    return f"{cents / 100:.2f}"
`.replaceAll('\n', '\r\n');

const FILES = {
  'shop/__init__.py': '',
  'shop/prices.py': { executable: PRICES },
  'test_prices.py': 'from shop.prices import total\n\n\ndef test_total():\n    assert total([1, 2]) == 3\n',
  'run.sh': { executable: '#!/bin/sh\npytest\n' },
  'notes.txt': '\uFEFFOne \r\nTwo',
  'logo.png': Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0xff),
  latest: { link: 'notes.txt' },
};

type Edit = [from: string, to: string];
const MEND: Edit = ['prices[1:]', 'prices'];

const edited = (...edits: Edit[]) => edits.reduce((text, [from, to]) => text.replace(from, to), PRICES);

function editPrices(...edits: Edit[]) {
  const list = edits.map(([old_text, new_text]) => ({ old_text, new_text }));
  return { name: 'edit_file', arguments: { path: 'shop/prices.py', edits: list } };
}

const test = base.extend<object, { gitea: Gitea }>({
  gitea: [
    async ({}, use) => {
      const gitea = await startGitea();
      await use(gitea);
      await gitea.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});

test.describe.configure({ mode: 'default', timeout: 240_000 });

async function openFromGitea(page: Page, gitea: Gitea) {
  const repository = await gitea.createRepository(FILES, { private: true });
  await page.goto('./#/settings/gitea');
  await page.getByLabel('Server address').fill(gitea.url);
  await page.getByLabel('Token (optional)').fill(gitea.token);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('list', { name: 'Gitea servers' })).toContainText(
    /With a token · Gitea .* answers/,
  );
  await openRepository(page, repository.url);
  return repository;
}

/** Opens a dialog from the repository's bar, whose button has the dialog's name. */
async function show(page: Page, name: string) {
  await filesDrawer(page).open();
  await repositoryBar(page).getByRole('button', { name }).click();
  const dialog = page.getByRole('dialog', { name, exact: true });
  return { dialog, button: (name: string) => dialog.getByRole('button', { name, exact: true }) };
}

async function commit(page: Page, message: string) {
  const { dialog, button } = await show(page, 'Commit');
  await dialog.getByLabel('Commit message').fill(message);
  await dialog.getByLabel('Branch', { exact: true }).fill('mend-total');
  await button('Commit').click();
  return dialog;
}

test('the agent mends a failing test, and Git finds exactly that change in the pull request', async ({
  page,
  easel,
  model,
  listener,
  gitea,
}) => {
  await servePytest(easel, listener);
  const repository = await openFromGitea(page, gitea);

  expect(await callTools(easel, model, runBash('pytest -q'))).toMatch(/status 1.*assert 2 == 3.*1 failed/s);
  await callTools(easel, model, editPrices(MEND, [':.2f}', ':.3f}']));

  const changes = await show(page, 'All changes');
  await expect(changes.button('Revert hunk')).toHaveCount(2);
  await changes.button('Revert hunk').last().click();
  await expect(changes.dialog.getByRole('insertion')).toHaveText(['return sum(prices)']);
  await page.keyboard.press('Escape');
  expect(await callTools(easel, model, runBash('pytest -q'))).toMatch(/status 0.*1 passed/s);

  model.reply('Count the first price too');
  const { dialog, button } = await show(page, 'Commit');
  await expect(dialog.getByLabel('Commit message')).toHaveValue('Count the first price too');
  const branch = 'easel/count-the-first-price-too';
  await expect(dialog.getByLabel('Branch', { exact: true })).toHaveValue(branch);
  await button('Commit').click();
  const pull = page.getByRole('dialog', { name: 'Open pull request' });
  await pull.getByRole('button', { name: 'Open pull request' }).click({ timeout: 30_000 });
  await expect(pull.getByRole('link')).toHaveAttribute('href', `${repository.url}/pulls/1`, {
    timeout: 30_000,
  });

  expect(await gitea.api('GET', `/repos/${repository.remote.repository}/pulls`)).toMatchObject([
    { title: 'Count the first price too', head: { ref: branch }, base: { ref: 'main' } },
  ]);
  const { git, read } = repository.clone(branch);
  expect(git('log', '--format=%s')).toBe('Count the first price too\nStart');
  expect(git('log', '--format=%s', 'origin/main')).toBe('Start');
  expect(git('diff', '--raw', 'origin/main', 'HEAD')).toMatch(/^:100755 100755 \w+ \w+ M\tshop\/prices\.py$/);
  expect(read('shop/prices.py').toString()).toBe(edited(MEND));
  expect(JSON.stringify([model.traffic, listener.heard])).not.toContain(gitea.token);
});

test('nothing is overwritten when the branches move first', async ({ page, easel, model, gitea }) => {
  const repository = await openFromGitea(page, gitea);
  const opened = repository.clone().git('rev-parse', 'HEAD');
  await callTools(easel, model, editPrices(MEND));
  const onMain = repository.push({
    'shop/prices.py': { executable: edited(['in cents', 'in whole cents']) },
  });

  await test.step('the commit goes on what was opened, and Git can merge it with the source branch', async () => {
    await commit(page, 'Count the first price too');
    await page.getByRole('button', { name: 'Not now' }).click({ timeout: 30_000 });
    const { git, read } = repository.clone('mend-total');
    expect(git('rev-parse', 'HEAD^', 'origin/main')).toBe(`${opened}\n${onMain}`);
    git('merge', '--no-edit', 'origin/main');
    expect(read('shop/prices.py').toString()).toBe(edited(MEND, ['in cents', 'in whole cents']));
  });

  const ours: Edit = ['max(prices)', 'max(prices, default=0)'];
  const [ourClash, theirClash]: Edit[] = [
    [':.2f}', ':.3f}'],
    [':.2f}', ':,.2f}'],
  ];
  const theirs: Edit = ['min(prices)', 'min(prices, default=0)'];
  await callTools(easel, model, editPrices(ours, ourClash));
  const theirFiles = {
    'shop/prices.py': { executable: edited(MEND, theirs, theirClash) },
    'run.sh': null,
    'new.md': 'New\n',
  };
  const pushed = repository.push(theirFiles, { branch: 'mend-total' });

  await test.step('a second commit is refused once someone else has pushed to the branch', async () => {
    await expect(await commit(page, 'Allow no prices')).toContainText('mend-total has new commits');
    await page.keyboard.press('Escape');
    expect(repository.clone('mend-total').git('rev-parse', 'HEAD')).toBe(pushed);
  });

  await test.step('the update merges both sides, and a clash must be reviewed before it is committed', async () => {
    const update = await show(page, 'Update from branch');
    await expect(update.dialog.getByRole('listitem')).toHaveText([
      /prices.py.*same lines/s,
      /new.md\s+Added/,
      /run.sh\s+Deleted/,
    ]);
    expect(await violationsOn(page)).toEqual([]);
    await update.button('Review shop/prices.py').click();
    const blocked = await show(page, 'Commit');
    await expect(blocked.dialog).toContainText('review its version first');
    await expect(blocked.button('Commit')).toBeDisabled();
    await page.keyboard.press('Escape');
    await easel.button('Use all theirs').click();
  });

  await expect(await commit(page, 'Allow no prices')).toBeHidden({ timeout: 30_000 });
  const { git, read } = repository.clone('mend-total');
  expect(git('rev-parse', 'HEAD^', 'origin/main')).toBe(`${pushed}\n${onMain}`);
  expect(git('diff', '--raw', 'HEAD^', 'HEAD')).toMatch(/^:100755 100755 \w+ \w+ M\tshop\/prices\.py$/);
  expect(read('shop/prices.py').toString()).toBe(edited(MEND, ours, theirs, theirClash));
});

test('work goes on from main once its branch is merged and deleted, and a tag has no update', async ({
  page,
  easel,
  model,
  gitea,
}) => {
  const repository = await openFromGitea(page, gitea);
  await callTools(easel, model, editPrices(MEND));
  await commit(page, 'Count the first price too');
  await page.getByRole('button', { name: 'Not now' }).click({ timeout: 30_000 });
  const { dialog, button } = await show(page, 'Update from branch');
  await expect(dialog).toContainText('Up to date');
  await button('Done').click();

  const { git } = repository.clone();
  git('merge', '--squash', 'origin/mend-total');
  git('commit', '--message', 'Mend the total');
  git('push', 'origin', 'main', ':mend-total', 'main:refs/tags/v1');
  await show(page, 'Update from branch');
  await expect(dialog).toContainText('mend-total no longer exists');
  await button('Switch to main').click();
  await expect(dialog).toContainText(`Updated to ${git('rev-parse', '--short=7', 'HEAD')}`);
  await button('Done').click();
  await expect((await show(page, 'Commit')).dialog).toContainText('Nothing to commit');
  await page.keyboard.press('Escape');

  await openRepository(page, repository.url, { ref: 'v1' });
  await expect(repositoryBar(page).getByRole('button', { name: 'Commit' })).toBeVisible();
  await expect(repositoryBar(page).getByRole('button', { name: 'Update from branch' })).toBeHidden();
});
