import { expect, test } from '../support/browser/easel';
import { gate } from '../support/servers/model-server';

test.use({ withServiceWorker: true });

test('ask for a script, change it, run it, and find it all there offline', async ({
  easel,
  model,
  page,
  site,
}) => {
  test.slow();
  const hold = gate();
  const streamed = [
    '{"filename":"greet.py","language":"python","content":"name = input(\\"Name: \\")\\n',
    hold,
    'print(\\"Hello\\", name)\\n"}',
  ];
  model.reply(
    { toolCalls: [{ name: 'open_canvas', arguments: streamed }] },
    'It is in the canvas.',
    'I saw your edit.',
  );

  await easel.send('Write a script that greets me');
  await expect(page.getByText('name = input("Name: ")')).toBeVisible();
  await expect(page.locator('[data-activity]')).toHaveText('Writing greet.py');
  hold.release();
  await expect(easel.replies).toContainText('It is in the canvas.');
  await expect(page.getByText('Revision 1')).toBeVisible();

  await easel.editor.click();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('print(len(name), "letters")');
  await easel.ask('What did I change?');
  await expect(page.getByText('Revision 2')).toBeVisible();
  expect(JSON.stringify(model.requests.at(-1))).toContain('+print(len(name)');

  const greet = async (name: string) => {
    await easel.button('Run').click();
    await expect(easel.console).toContainText('Name:', { timeout: 60_000 });
    await page.getByRole('textbox', { name: 'Script input' }).fill(name);
    await page.keyboard.press('Enter');
    await expect(easel.console).toContainText(`Hello ${name}`);
    await expect(easel.console).toContainText(`${name.length} letters`);
  };
  await greet('world');

  await easel.saved();
  await page.evaluate(() => navigator.serviceWorker.ready);
  await Promise.all([site.stop(), model.close()]);
  await page.reload();
  await expect(easel.replies).toHaveText([/It is in the canvas\./, /I saw your edit\./]);
  await expect(easel.editor).toContainText('"letters"');
  await greet('tomorrow');

  await easel.ask('Are you there?');
  await expect(page.getByRole('alert')).toContainText(new URL(model.url).host);
});
