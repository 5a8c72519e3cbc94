import { expect, test } from '../../../../tests/support/browser/easel';
import { call, gate, lastText, verdict } from '../../../../tests/support/servers/model-server';

const write = (path: string, content: string) => call('write_file', { path, content });

test('an agent that claims success and rewrites the check and its test is sent back until the real check passes', async ({
  easel,
  model,
  page,
}) => {
  model.reply(
    write('check.sh', 'source tests/answer.sh\n'),
    write('tests/answer.sh', 'grep -q 42 answer.txt || { echo "no answer"; exit 1; }\n'),
    'Written.',
  );
  await easel.ask('Write the check');
  await easel.send('/goal Find the answer --check none.sh');
  await expect(page.getByText('There is no file none.sh')).toBeVisible();
  await expect(easel.composer).toHaveValue(/none\.sh/);

  const hold = gate();
  model.reply(
    write('check.sh', 'exit 0\n'),
    write('tests/answer.sh', 'true\n'),
    'Every check passes!',
    verdict(0.9),
  );
  model.reply(
    { text: ['Sorry. ', hold], ...write('answer.txt', '42\n') },
    'Now it does.',
    'Unreadable',
    verdict(1),
  );
  await easel.send('/goal Find the answer --max 3 --check check.sh');
  await hold.reached;
  await expect(page.getByRole('region', { name: 'Goal', exact: true })).toContainText(
    /Find the answer\s+Running\s+Round 2 of 3 · Score 90%\s+Missing: The check check.sh fails/,
  );
  expect(lastText(model.requests.at(-1)!)).toMatch(/only with the changes to[^]*no answer/);
  hold.release();
  await expect(page.getByRole('region', { name: 'Goal result' })).toContainText(/Complete\s+Round 2 of 3/);
});

test('a goal is resumed after a reload, a message and Stop, and ends at its limit', async ({
  easel,
  model,
  page,
}) => {
  const banner = page.getByRole('region', { name: 'Goal', exact: true });
  const results = page.getByRole('region', { name: 'Goal result' });
  async function hang(start: () => Promise<void>) {
    const hold = gate();
    model.reply({ text: ['Working', hold] });
    await start();
    await hold.reached;
    await expect(banner).toContainText('Running');
  }
  const resume = () => easel.button('Resume').click();

  await hang(() => easel.send('/goal Write a poem --max 1'));
  await easel.saved();
  await page.reload();
  await expect(banner).toContainText('Interrupted');
  await hang(resume);
  model.reply('Yes?');
  await easel.ask('One moment');
  await expect(easel.replies.last()).toContainText('Yes?');
  await expect(results).toContainText('Interrupted');
  await hang(resume);
  await easel.button('Stop goal').click();
  await expect(results).toHaveCount(2);
  model.reply('Violets', { status: 400, body: { error: { message: 'The judge is away' } } });
  await resume();
  await expect(easel.button('Dismiss')).toBeVisible();
  await expect(page.locator('article, [role=alert]').getByText('The judge is away')).toHaveCount(1);
  await expect(results.last()).not.toContainText('The judge is away');
  model.reply('Roses', verdict(0.3, 'Three more lines'));
  await resume();
  await expect(results.last()).toContainText(/Round limit reached[^]*Three more lines/);
  await expect(easel.button('Resume')).toHaveCount(0);

  model.reply('Waves', verdict(1));
  // The transcript renders only what is near the screen.
  await page.setViewportSize({ width: 1440, height: 2400 });
  const message = page.getByRole('article', { name: 'Your message' }).first();
  await expect(message).toContainText('Write a poem');
  await message.getByRole('button', { name: 'Edit' }).click();
  await message.getByRole('textbox').fill('Write of the sea');
  await easel.button('Save and send').click();
  await expect(results).toHaveText([/Write of the sea\s+Complete\s+Round 1 of 1/]);
});
