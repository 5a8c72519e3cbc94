import { Easel, expect, test } from '../support/browser/easel';
import { MODEL, startModelServer, systemText } from '../support/servers/model-server';

test('the meter fills, and compacting can be read, undone and survives a reload', async ({ page }) => {
  const model = await startModelServer({ contextWindow: 20_000 });
  const easel = new Easel(page);
  await easel.connect(model);
  const meter = easel.button('Context usage');
  await expect(meter).toBeVisible();
  model.reply('Hello');
  await easel.ask('Hi');
  await easel.ask('/compact');
  await expect(page.getByText('There is nothing to compact yet.')).toBeVisible();
  await page.getByRole('link', { name: 'New conversation' }).click();
  await expect(easel.messages).toHaveCount(0);

  const usage = { input: 9000, output: 1000, cached: 4000, cost: 0.004 };
  model.reply({ text: 'First answer. '.repeat(200), usage });
  await easel.ask('The code is 7741');
  await expect(meter).toHaveText('50%');
  await expect(easel.replies).toContainText('10,000 tokens · $0.004');

  await meter.click();
  await expect(page.getByRole('dialog')).toContainText('10,000 of 20,000 tokens');
  await easel.button('Usage').click();
  const panel = page.getByRole('dialog', { name: 'Usage' });
  await expect(panel).toContainText(/Cached tokens\D+4,000/);
  await expect(panel.getByRole('row', { name: 'The code is 7741' })).toContainText('$0.004');
  await expect(panel.getByRole('row', { name: 'Title' })).toBeVisible();

  model.reply({ status: 400 }, 'A **short** summary', 'Second answer');
  await panel.getByRole('button', { name: 'Compact context' }).click();
  await expect(page.getByRole('alert').filter({ hasText: 'nothing changed' })).toBeVisible();
  await expect(meter).toHaveText('50%');
  await easel.button('Retry').click();
  await easel.button('Context compacted').click();
  await expect(page.getByText('A short summary')).toBeVisible();
  await expect(meter).toHaveText(/~\d\d?%/);

  await easel.saved();
  await page.reload();
  await easel.ask('Go on');
  await expect(easel.messages).toHaveText([/7741/, /Go on/]);
  expect(JSON.stringify(model.requests.at(-1))).not.toContain('7741');

  await easel.button('Undo compaction').click();
  await expect(easel.button('Context compacted · undone')).toBeVisible();
  model.reply('Third answer', 'Another summary');
  await easel.ask('Once more');
  expect(JSON.stringify(model.requests.at(-1))).toContain('7741');
  await easel.ask('/compact');
  await expect(easel.button('Context compacted')).toBeVisible();
  await model.close();
});

test('a profile and personal instructions reach the model, and a limit pauses it', async ({
  easel,
  model,
  page,
}) => {
  await page.goto('./#/settings/profiles');
  await page.getByRole('textbox', { name: 'Personal instructions' }).fill('Call me Captain.');
  await easel.button('New profile').click();
  await page.getByLabel('Name', { exact: true }).fill('coder');
  await page.getByLabel('Instructions', { exact: true }).fill('Always rhyme.');
  await page.getByLabel('Run code').uncheck();
  await easel.button('Save').click();
  await expect(page.getByText('Another profile has this name.')).toBeVisible();
  await page.getByLabel('Name', { exact: true }).fill('Poet');
  await easel.button('Save').click();

  await page.goto('./#/');
  await easel.button('Chat Settings').click();
  await page.getByLabel('Agent profile').selectOption('Analyst');
  await page.getByLabel('Instructions').press('!');
  await page.getByLabel('Agent profile').selectOption('Poet');
  await expect(page.getByLabel('Instructions')).toHaveValue('Always rhyme.');
  await page.getByLabel('Temperature').fill('7');
  await page.getByLabel('Tokens without a price').fill('100');
  await expect(page.getByText('Enter a number from 0 to 2.')).toBeVisible();
  await page.getByLabel('Temperature').fill('0.5');
  await page.keyboard.press('Escape');

  model.reply('One', 'Two');
  await easel.ask('Hello');
  await expect(easel.button('Context usage')).toBeHidden();
  expect(systemText(model.requests[0]!)).toMatch(/Call me Captain\..*Always rhyme\./s);
  expect(model.requests[0]!.temperature).toBe(0.5);
  expect(JSON.stringify(model.requests[0]!.tools)).not.toContain('run_code');

  await easel.ask('Again');
  await expect(page.getByText('reached its spending limit of 100 tokens').first()).toBeVisible();
  expect(model.requests).toHaveLength(1);
  await easel.button('Continue').click();
  await expect(easel.replies).toHaveText([/One/, /Two/]);

  await easel.button('Undo').click();
  await easel.button('Chat Settings').click();
  await expect(page.getByLabel('Instructions')).toHaveValue(/(?=.*!).*Look at the data/);
});

test('a message that is too long and a part that is refused each have a way on', async ({ page }) => {
  const model = await startModelServer({ contextWindow: 4096 });
  const easel = new Easel(page);
  await easel.connect(model);
  const paste = 'A line of a long log.\n'.repeat(727);
  await easel.send(paste);
  const question = page.getByRole('dialog', { name: 'Too long for this model' });
  await expect(question).toContainText(/about [\d,]+ tokens/);
  await question.getByRole('button', { name: 'Attach as a file' }).click();
  await expect(easel.composer).toHaveValue('');
  model.reply('Read it');
  await easel.ask('What is wrong?');
  await expect(easel.messages).toContainText('message.txt');
  expect(model.requests).toHaveLength(1);

  await easel.messages.getByRole('button', { name: 'Edit', exact: true }).click();
  await page.getByRole('textbox', { name: 'Edit message' }).fill(paste);
  await easel.button('Save and send').click();
  model.reply('Forbidden words');
  await easel.button('Attach as a file').click();
  await expect(easel.replies).toContainText('Forbidden words');
  await expect(easel.button('Message attached as a file')).toBeVisible();

  const refusal = { status: 400, body: { error: { message: 'Content risk' } } };
  model.when(({ messages }) => JSON.stringify(messages).includes('Forbidden'), refusal);
  await easel.ask('Go on');
  await expect(page.getByRole('alert').filter({ hasText: 'Content risk' })).toBeVisible();
  model.reply('Went on');
  await easel.button('Retry').click();
  await expect(easel.replies).toHaveText([/Forbidden words/, /Went on/]);
  await easel.button('Undo leaving out').click();
  await expect(easel.button('Left out what the provider refused · undone')).toBeVisible();
  await model.close();
});

test('a default profile whose provider was removed is named, and takes the default model', async ({
  easel,
  model,
  page,
}) => {
  await page.goto('./#/settings/profiles');
  await easel.button('Edit General').click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Model/ })
    .click();
  await page.getByRole('option', { name: MODEL }).click();
  await easel.button('Save').click();
  await page.goto('./#/settings/models');
  await easel.button(/^Options for/).click();
  await page.getByRole('menuitem', { name: 'Remove provider' }).click();
  await easel.button('Remove').click();
  await easel.connect(model);

  const notice = page.getByRole('alert').filter({ hasText: 'The profile “General” uses test-model' });
  await expect(notice).toBeVisible();
  await easel.ask('Hello');
  model.reply('Hi');
  await notice.getByRole('button', { name: `Use ${MODEL}` }).click();
  await expect(easel.replies).toContainText('Hi');
});
