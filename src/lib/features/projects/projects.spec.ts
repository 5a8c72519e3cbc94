import type { Page } from '@playwright/test';
import { expect, test } from '../../../../tests/support/browser/easel';
import { lastText, systemText } from '../../../../tests/support/servers/model-server';

const tool = (name: string, input: object) => ({ toolCalls: [{ name, arguments: input }] });
const drawer = (page: Page) => page.getByRole('dialog', { name: 'Session history' });

test('a project shares instructions, an agent and files among its conversations', async ({
  easel,
  model,
  page,
}) => {
  model.reply('Outside');
  await easel.ask('A loose question');

  await easel.button('New project').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Thesis');
  await easel.button('Create').click();
  await page.getByRole('tab', { name: 'Set-up' }).click();
  await page.getByRole('textbox', { name: 'Instructions' }).fill('Cite every source.');
  await page.getByRole('combobox', { name: 'Agent' }).selectOption({ index: 2 });
  await easel.button('Start a conversation').click();
  await expect(easel.button('Start outside the project')).toBeVisible();
  await easel.composer.fill('Unsent');
  await easel.sidebar.getByRole('link').click();
  await page.getByRole('link', { name: 'New conversation' }).click();
  await expect(easel.composer).toHaveValue('Unsent');
  await expect(easel.button('Start outside the project')).toBeHidden();
  await page.getByRole('link', { name: 'Thesis' }).click();
  await easel.button('Start a conversation').click();
  await expect(easel.button('Start outside the project')).toBeVisible();

  model.reply(tool('open_canvas', { filename: 'outline.txt', content: 'one\n' }), 'Outlined');
  await easel.ask('Outline it');
  expect(systemText(model.requests[1])).toMatch(/Cite every source\..*Your instructions/s);
  await easel.button(/Canvas history/).click();
  await page.getByRole('menuitem', { name: 'Move to project' }).click();
  await expect(easel.button(/Canvas history/)).toContainText('outline.txt');

  await easel.button('Session history').click();
  await expect(drawer(page).getByRole('link')).toHaveText([/Outline it/]);
  await easel.button('New session').click();
  await expect(easel.messages).toHaveCount(0);
  await expect(easel.editor).toHaveText('one');
  await easel.editor.fill('two');
  await easel.button('Session history').click();
  await expect(drawer(page).getByRole('link')).toHaveCount(1);
  await drawer(page).getByRole('link').click();

  await expect(easel.editor).toHaveText('two');
  const notice = page.getByRole('status').filter({ hasText: 'Files changed since the last message' });
  await expect(notice).toContainText('project/outline.txt');
  model.reply(tool('read_file', { path: 'project/outline.txt' }), 'Read');
  await easel.ask('Look again');
  await expect(notice).toBeHidden();
  expect(lastText(model.requests.at(-1)!)).toContain('two');

  await easel.replies.first().getByRole('button', { name: 'Branch from here' }).click();
  await expect(page.getByText('project/ are still shared')).toBeVisible();

  await page.getByRole('navigation', { name: 'Projects' }).getByRole('link', { name: 'Thesis' }).click();
  await page.getByRole('tab', { name: 'Files' }).click();
  await expect(page.getByText('outline.txt')).toBeVisible();
  await expect(easel.button('Link a folder')).toBeVisible();
  await page.getByRole('tab', { name: 'Set-up' }).click();
  await easel.button('Delete project').click();
  await expect(page.getByRole('dialog')).toContainText('its 3 conversations');
  await easel.button('Keep conversations').click();
  await expect(page.getByRole('link', { name: 'Thesis' })).toBeHidden();
  await expect(easel.sidebar.getByRole('link')).toHaveCount(4);
});

test('a new session copies the canvas, and an old one shows what changed and can be moved or deleted', async ({
  easel,
  model,
  page,
}) => {
  model.reply(tool('open_canvas', { filename: 'a.sh', content: 'echo first\n' }), 'Written');
  await easel.ask('Write it');
  await easel.button('Run').click();
  await expect(easel.console).toContainText('first');
  await easel.editor.fill('echo second\n');

  await easel.button('Session history').click();
  await easel.button('New session').click();
  await expect(easel.messages).toHaveCount(0);
  await expect(easel.editor).toHaveText('echo second');
  await expect(easel.console.getByText('first')).toBeHidden();
  await easel.editor.fill('echo copy\n');

  await easel.button('Session history').click();
  await drawer(page).getByRole('link', { name: 'Write it' }).click();
  await expect(easel.editor).toHaveText('echo second');
  await expect(easel.console.getByText('first')).toBeHidden();
  await page.getByRole('status').getByRole('button', { name: 'a.sh' }).click();
  await expect(page.locator('.cm-deletedChunk')).toContainText('first');

  await easel.menu('Move to project');
  await page.getByRole('dialog').getByRole('button', { name: 'New project' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Scripts');
  await easel.button('Create').click();
  await easel.button('Session history').click();
  await expect(drawer(page)).toContainText('In Scripts');
  await drawer(page)
    .getByRole('button', { name: /^Delete/ })
    .click();
  await easel.button('Delete').click();
  await expect(easel.sidebar.getByRole('link')).toHaveCount(1);
});
