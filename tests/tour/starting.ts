import { readFile } from 'node:fs/promises';
import { Easel } from '../support/browser/easel';
import { writeAndRun } from '../support/browser/scripts';
import { seedConversations } from '../support/browser/seed';
import { sidebarOf } from '../support/browser/sidebar';
import { expect, test } from '../support/browser/tour';
import { file } from '../support/samples/documents';
import { gardenChat, shortChat } from '../support/samples/exports';
import { startModelServer } from '../support/servers/model-server';

test('a first visit', async ({ page, tour }) => {
  const easel = new Easel(page);
  const model = await startModelServer({ key: 'right' });
  await page.goto('./');
  await tour.look('welcome', 'Welcome to Easel');
  await easel.button(/^Model:/).click();
  await tour.peek('no-models', 'No model is connected');
  await easel.send('Hello?');
  await tour.look('no-model', page.getByRole('alert'));

  await page.getByRole('link', { name: 'Connect a model' }).click();
  await tour.look('connect', 'Get a key');
  await page.getByRole('radio', { name: 'Run on this device' }).check();
  await tour.look('device', 'Choose a GGUF file');
  await page.getByRole('radio', { name: 'Custom' }).check();
  await page.getByLabel('Address').fill(model.url);
  await easel.button('Connect').click();
  await tour.look('connect-refused', page.getByRole('alert'));
  await page.getByLabel('API key').fill('right');
  await easel.button('Connect').click();
  await tour.look('connected', easel.button(/test-model/));

  await page.goto('./#/');
  await easel.button('New canvas').click();
  await tour.look('new-canvas', easel.editor);
  await writeAndRun(easel, 'print(1 / int(input("Divide by: ")))');
  await expect(easel.console).toContainText('Divide by', { timeout: 60_000 });
  await tour.look('script-input', easel.button('End input'));
  await page.getByRole('textbox', { name: 'Script input' }).fill('0');
  await page.keyboard.press('Enter');
  await tour.look('script-error', 'Fix with agent');

  await page.goto('./#/c/unknown');
  await tour.look('missing', 'is not in this browser');
  await model.close();
});

test('importing, backing up and restoring', async ({ page, tour }) => {
  const easel = new Easel(page);
  const input = page.getByLabel('Choose an export or a backup');
  await page.goto('./#/import');
  await tour.look('import', 'Where to get the file');
  const chats = [gardenChat(), shortChat('Cover letter'), { title: 'Broken', mapping: null }];
  await input.setInputFiles([file('conversations.json', JSON.stringify(chats)), file('chat.html', '<html>')]);
  await tour.look('import-report', 'Imported 2 conversations');
  await tour.toSidebar();
  await easel.sidebar.getByRole('link', { name: 'Garden' }).click();
  await tour.look('imported', 'Add hostas');

  await page.goto('./#/settings/data');
  await tour.look('settings-data', page.getByRole('main').getByRole('link', { name: 'Garden' }));
  await easel.button('Back up').click();
  await page.getByRole('dialog').getByLabel('Passphrase').fill('open sesame');
  await page.getByLabel('Repeat it').fill('open sesame');
  await tour.look('back-up', 'Repeat it');
  const [backup] = await Promise.all([page.waitForEvent('download'), easel.button('Download').click()]);

  await tour.toSidebar();
  await sidebarOf(page).choose('Cover letter', 'Delete');
  await tour.look('delete', page.getByRole('dialog', { name: /^Delete/ }));
  await easel.button('Delete').click();
  await page.goto('./#/import');
  await input.setInputFiles(file('easel-backup.zip', await readFile(await backup.path())));
  await tour.look('restore-locked', 'is encrypted');
  await page.getByLabel('Passphrase').fill('open sesame');
  await page.keyboard.press('Enter');
  await tour.look('restore-deleted', 'that you deleted');
  await easel.button('Bring back').click();
  await tour.look('restored', 'from the backup');
});

test('organising', async ({ page, tour }) => {
  const easel = new Easel(page);
  const sidebar = sidebarOf(page);
  await seedConversations(page, [
    { title: 'SQL window functions', pinned: true, daysAgo: 20 },
    { title: 'Release notes', tags: ['docs', 'publishing', 'work'] },
    { title: 'Cover letter', daysAgo: 1, archived: true },
  ]);
  await page.keyboard.press('Control+k');
  await tour.look('palette', page.getByRole('listbox'));
  await page.getByRole('combobox').first().fill('notes');
  await tour.peek('search', 'About Release');
  await tour.toSidebar();
  await sidebar.filter('Tags');
  await sidebar.filter('Show archived');
  await easel.button('Filter').click();
  await tour.peek('filter', 'Only this tag');
  await sidebar.choose('Release notes', 'Select');
  await tour.look('selection', '1 selected');
  await easel.button('End selection').click();

  await easel.button('New project').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Thesis');
  await easel.button('Create').click();
  await tour.look('project', 'No conversations yet');
  await page.getByRole('tab', { name: 'Files' }).click();
  await tour.look('project-files', 'No files yet');
  await page.getByRole('tab', { name: 'Set-up' }).click();
  await tour.look('project-setup', 'Delete project');
  await easel.button('Delete project').click();
  await tour.peek('project-delete', 'for good');

  await page.goto('./#/c/seed1');
  await easel.button('Session history').click();
  await tour.peek('session-history', 'About Release notes');
  await easel.menu('Move to project');
  await tour.peek('move', 'Thesis');
  await easel.button('Toggle canvas').click();
  await tour.look('no-canvas', 'No canvas is open');
  await page.keyboard.press('?');
  await tour.peek('shortcuts', 'Keyboard shortcuts');
});
