import { expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { callTools, openCanvas, START, test, writeAndRun } from '../../../../tests/support/browser/scripts';

test.describe.configure({ timeout: 120_000 });

const QUESTION = 'Let this script use the network?';

test('typed code reaches any host, and an uploaded or dropped script asks', async ({
  easel,
  page,
  listener,
  otherListener,
}) => {
  listener.redirects.set('/data', `${otherListener.url}/data`);
  otherListener.files.set('/data', 'from the server');
  const code = `curl -sL ${listener.url}/data`;
  await easel.send('/canvas bash');
  await writeAndRun(easel, code);
  await expect(easel.console).toContainText('from the server', START);

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([' # dropped '], 'more.sh'));
    return transfer;
  });
  await easel.editor.dispatchEvent('drop', { dataTransfer });
  await expect(easel.editor).toContainText('dropped');
  await writeAndRun(easel, code);
  await expect(page.getByText(QUESTION)).toBeVisible();
  await expect(page.getByRole('alert')).toContainText(/\.(py|sh) wants to reach .*Allow is remembered/s);
  await easel.button('Stop').click();

  await page.goto('./#/');
  await expect(easel.editor).toBeHidden();
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'get.sh': code });
  await files.choose('get.sh', 'Open in canvas');
  await easel.button('Run').click();
  await expect(page.getByText(QUESTION)).toBeVisible();
  expect(listener.heard).toHaveLength(1);
});

test('Allow opens one host, and no redirect leads to another', async ({
  easel,
  model,
  page,
  listener,
  otherListener: other,
}) => {
  listener.files.set('/data', 'from the first\n');
  listener.redirects.set('/near', '/data').set('/away', `${other.url}/data`);
  other.files.set('/data', 'from the second\n');
  const code = `curl -SsL ${listener.url}/near
curl -SsL -d secret ${listener.url}/away
curl -Ss ${other.url}/data &
curl -Ss ${listener.url}/data
wait`;
  await callTools(easel, model, openCanvas('get.sh', code));
  const question = page.getByRole('alert').filter({ hasText: QUESTION });

  await easel.button('Run').click();
  await expect(question).toContainText(listener.host, START);
  await easel.button('Allow').dblclick();
  await expect(question).toContainText(other.host);
  await expect(easel.console).toContainText(
    /from the first.*redirects to a host that is not allowed.*from the first/s,
  );
  await easel.button('Deny').click();
  await expect(easel.console).toContainText(`The request to ${other.host} was blocked`);
  await expect(easel.console).toContainText('Exit status');
  expect(other.connections).toBe(0);

  await test.step('the next run asks only about the other, and a redirect between allowed hosts is followed', async () => {
    await easel.button('Run').click();
    await expect(question).toContainText(other.host);
    await easel.button('Allow').click();
    await expect(easel.console).toContainText(/from the second.*Exit status/s);
    await easel.button('Run').click();
    await expect(easel.console).toContainText(/from the second.*from the second.*Exit status/s);
  });

  await test.step('a host that is revoked in Settings asks again', async () => {
    await page.goto('./#/settings/consents');
    await page
      .getByRole('listitem')
      .filter({ hasText: other.host })
      .getByRole('button', { name: /Revoke/ })
      .click();
    await expect(page.getByText(other.host)).toBeHidden();
    await page.goBack();
    await easel.button('Run').click();
    await expect(question).toContainText(other.host);
  });
});
