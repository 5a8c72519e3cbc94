import { expect, test } from '../support/easel';
import { lastText, MODEL, startModelServer } from '../support/model-server';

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
