import { violationsOn } from '../../../../tests/support/browser/accessibility';
import { expect, test } from '../../../../tests/support/fixtures';
import { startGitea } from '../../../../tests/support/servers/gitea-server';

test('a server that keeps the page out is told apart from one with the settings that Easel shows', async ({
  page,
}) => {
  test.setTimeout(120_000);
  await page.goto('./#/settings/gitea');
  const shown = await page.getByText('ALLOW_DOMAIN').innerText();
  const cors = Object.fromEntries(
    shown
      .split('\n')
      .slice(1)
      .map((line) => line.split(' = ')),
  );
  const [closed, open] = await Promise.all([startGitea({ cors: { ENABLED: false } }), startGitea({ cors })]);
  const rows = page.getByRole('list', { name: 'Gitea servers' }).getByRole('listitem');
  async function save(address: string, token: string) {
    await page.getByLabel('Server address').fill(address);
    await page.getByLabel('Token (optional)').fill(token);
    await page.keyboard.press('Enter');
  }
  try {
    await save(closed.url, closed.token);
    await expect(rows.first()).toContainText(
      `[cors], set ENABLED = true and ALLOW_DOMAIN = ${cors.ALLOW_DOMAIN}.`,
    );
    await save(open.url, 'mistyped');
    await expect(rows.nth(1)).toContainText('refused the token');
    await save(open.url, open.readToken);
    await expect(rows.nth(1)).toContainText(/Gitea .* answers/);
    expect(await violationsOn(page)).toEqual([]);

    await page.getByRole('button', { name: `Remove ${closed.url}` }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await expect(rows).toHaveCount(1);
    await page.reload();
    await expect(rows).toHaveText([new RegExp(`${open.url}\\s+With a token`)]);
  } finally {
    await Promise.all([closed.close(), open.close()]);
  }
});
