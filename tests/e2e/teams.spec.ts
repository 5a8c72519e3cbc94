import { expect, test } from '../support/browser/easel';
import { startLocalTeam } from '../support/local-chat';
import { lastText, MODEL, startModelServer } from '../support/servers/model-server';

const tool = (name: string, input: object) => ({ toolCalls: [{ name, arguments: input }] });

test('three agents on two protocols finish a task, and two that keep naming each other are stopped', async ({
  easel,
  model,
  page,
}) => {
  const anthropic = await startModelServer({ preset: 'anthropic', key: 'sk-dummy' });
  await page.goto(`./#/connect?preset=anthropic&baseUrl=${encodeURIComponent(anthropic.url)}&model=${MODEL}`);
  await page.getByLabel('API key').fill('sk-dummy');
  await easel.button('Connect').click();
  await expect(easel.composer).toBeVisible();

  await page.goto('./#/settings/profiles');
  await easel.button(/Edit Coder/).click();
  await easel.button(/^Model/).click();
  await page.getByRole('listbox').getByRole('option').first().click();
  await easel.button('Save').click();
  await page.goto('./#/');

  await easel.menu('Team');
  for (const name of ['Coder', 'Analyst']) await page.getByRole('checkbox', { name }).check();
  await easel.button('Done').click();

  anthropic.reply(
    tool('start_task', { goal: 'Count the rows', steps: ['Write', 'Check'] }),
    '@Coder, write it.',
  );
  model.reply(
    tool('open_canvas', { filename: 'count.py', content: 'print(3)\n' }),
    'Written. @Analyst, check it.',
  );
  anthropic.reply(tool('complete_task', { summary: 'It counts three.' }), 'It is right.');
  await easel.ask('Count the rows');
  await expect(page.getByRole('article', { name: /^Reply from/ })).toHaveText([
    /^\s*General/,
    /^\s*Coder/,
    /^\s*Analyst/,
  ]);
  await expect(page.getByText('Task completed by @Analyst')).toBeVisible();
  expect(JSON.stringify(anthropic.requests[2].messages)).toContain('<teammate name=\\"Coder\\">');

  anthropic.when(({ tools }) => !!tools, 'Your turn, @Coder');
  model.when(({ tools }) => !!tools, 'No, yours, @Analyst');
  await easel.composer.pressSequentially('@ana');
  await page.getByRole('option', { name: '@Analyst' }).click();
  await easel.composer.press('Enter');
  await expect(page.getByRole('alert')).toContainText('handed over to each other 6 times');
  expect(lastText(model.requests.at(-1)!)).toContain('Your turn');
  await anthropic.close();
});

test('a local conversation goes to a hosted member only with a consent, which Settings takes back', async ({
  easel,
  model,
  page,
}) => {
  const ollama = await startLocalTeam(easel);
  const { host } = new URL(model.url);
  const approval = page.getByRole('region', { name: 'Approval' });
  ollama.reply('Over to @Coder');
  model.when(() => true, 'Coded');
  await easel.send('My private notes');
  await expect(approval).toContainText(`Sending this conversation to ${host}`);
  await easel.saved();
  await page.reload();
  await easel.button('Continue').click();
  await expect(approval).toContainText('A reply by Coder');
  await easel.button('Deny').click();
  await expect(page.getByText(`This conversation was not sent to ${host}.`)).toBeVisible();
  expect(model.requests).toEqual([]);

  await easel.button('Continue').click();
  await easel.button('Approve').click();
  await expect(easel.replies.last()).toContainText('Coded');
  await expect(easel.sidebar.getByRole('link', { name: 'Test conversation' })).toBeVisible();
  await easel.idle();
  await easel.saved();
  await page.reload();
  await easel.ask('@Coder again');
  expect(model.requests).toHaveLength(2);

  const other = await easel.newTab();
  await other.page.goto('./#/settings/consents');
  await other.button(`Revoke: Test conversation may go to ${host}`).click();
  await expect(other.page.getByText('No standing consents')).toBeVisible();
  await easel.send('@Coder once more');
  await expect(approval).toBeVisible();
  expect(model.requests).toHaveLength(2);
  await ollama.close();
});
