import { readFileSync } from 'node:fs';
import { Easel, expect, test } from '../../../../tests/support/browser/easel';
import { filesDrawer, privateDisk } from '../../../../tests/support/browser/files';
import { call, lastText, verdict } from '../../../../tests/support/servers/model-server';

test('a task outlasts compaction and a reload, and its artifacts outlast the task', async ({
  easel,
  model,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const plan = page.getByRole('region', { name: 'Plan', exact: true });
  model.reply(
    call('start_task', { goal: 'Write the report', steps: ['Draft', 'Count'] }),
    call('write_file', { path: 'notes/draft.txt', content: 'Dear all\n' }),
    call('update_task_step', { step: 1, status: 'done' }),
    'Drafted. '.repeat(200),
    'A summary that forgets the task.',
  );
  await easel.ask('Go');
  await expect(plan).toContainText('1 of 2');
  await easel.ask('/compact');
  await expect(easel.button('Context compacted')).toBeVisible();
  await easel.saved();
  await page.reload();

  model.reply(
    call('run_code', { language: 'bash', code: 'wc -w < notes/draft.txt > count.txt' }),
    call('complete_task', { summary: 'Two words, as asked.' }),
    'Done.',
  );
  await easel.ask('Go on');
  expect(JSON.stringify(model.requests[5].messages.slice(-2))).toMatch(
    /Write the report.*\[done\] Draft.*notes\/draft.txt/,
  );
  await expect(page.getByRole('region', { name: 'Task receipt' })).toContainText(
    /✅ Task completed by @General\s+Two words/,
  );

  await easel.menu('Artifacts');
  const rows = page.getByRole('dialog', { name: 'Artifacts' }).getByRole('listitem');
  await expect(rows).toContainText(['count.txt', 'notes/draft.txt']);
  const action = (name: string) => rows.last().getByRole('button', { name });
  await action('Copy full path').click();
  await expect(page.getByText('Copied the workspace path')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('notes/draft.txt');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    action('Open with default application').click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toBe('Dear all\n');
  await action('Open in Canvas').click();
  await expect(easel.editor).toContainText('Dear all');
});

test('a task stays open when the goal before it is edited', async ({ easel, model, page }) => {
  model.reply('Roses', verdict(1), call('start_task', { goal: 'Print it', steps: ['Set'] }), 'Planned.');
  await easel.ask('@General /goal Write a pome');
  await easel.ask('Plan the printing');
  model.reply('Waves', verdict(1));
  const message = page.getByRole('article', { name: 'Your message' }).first();
  await message.getByRole('button', { name: 'Edit' }).click();
  await message.getByRole('textbox').fill('Write a poem');
  await easel.button('Save and send').click();
  await expect(page.getByText('Round 1 of 10')).toBeVisible();
  await expect(easel.replies).toContainText(['Waves']);
  await easel.button('Plans').click();
  await easel.button('Mark Done').click();
  await expect(page.getByRole('dialog', { name: 'Plans' })).toContainText(/Print it[^]*1 of 1/);
});

test('the user starts a task on a phone, steers it in Plans, and has the next completed for them', async ({
  easel,
  model,
  page,
}) => {
  const plans = page.getByRole('dialog', { name: 'Plans' });
  const step = (number: number, name: string) =>
    plans.getByRole('group', { name: `Step ${number}` }).getByRole('button', { name });
  await page.setViewportSize({ width: 390, height: 844 });
  model.reply('On it.', 'Tried again.');
  await easel.button('More').click();
  await page.getByRole('menuitem', { name: 'Start a Task' }).click();
  await page.getByLabel('Goal').fill('Move house');
  await page.getByLabel('Steps').fill('1. Pack\n2. Drive\n3. Unpack');
  // The plan's card is the transcript's first row, and has no height until its code arrives.
  await page.route('**/*.js', async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes('Task receipt')) await expect(easel.replies).toContainText('On it.');
    await route.fulfill({ response });
  });
  await easel.button('Start').click();
  await expect(page.getByRole('region', { name: 'Plan', exact: true })).toContainText('Unpack');
  await page.unrouteAll({ behavior: 'wait' });

  await easel.button('Plans').click();
  await step(1, 'Mark Done').click();
  await step(2, 'Skip').click();
  await expect(plans).toContainText('2 of 3');
  await step(3, 'Retry').click();
  await page.getByLabel('Note for the agent').fill('Kitchen first');
  await page.keyboard.press('Enter');
  await expect(easel.replies.last()).toContainText('Tried again.');
  expect(lastText(model.requests[1])).toContain('Unpack (Kitchen first)');
  await easel.button('Plans').click();
  await easel.button('Stop plan').click();
  await expect(plans).toContainText('Task stopped by @user');
  await page.keyboard.press('Escape');

  await page.setViewportSize({ width: 1440, height: 900 });
  await easel.menu('Chat Settings');
  await page.getByRole('switch', { name: 'Auto-complete tasks when the model goes quiet' }).click();
  await page.keyboard.press('Escape');
  model.reply(call('list_files'), '');
  await easel.button('Start a Task').click();
  await page.getByLabel('Goal').fill('Look around');
  await page.keyboard.press('Enter');
  await expect(page.getByText('✅ Task completed by @General')).toBeVisible();
});

test('an artifact in a linked folder has a path on disk, goes to the share sheet, and opens as it is there', async ({
  page,
  context,
  model,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const [easel, files, disk] = [new Easel(page), filesDrawer(page), await privateDisk(page)];
  await easel.connect(model);
  model.reply(
    call('start_task', { goal: 'Write' }),
    call('write_file', { path: 'a.txt', content: 'ours' }),
    'Written.',
  );
  await easel.ask('Go');
  await files.open();
  await files.button('Link a folder').click();
  await easel.button('Link folder').click();
  await files.button('Folder actions').click();
  await page.getByRole('menuitem', { name: 'Path and editor' }).click();
  await page.getByLabel('Folder path').fill('C:\\site\\');
  await easel.button('Save').click();
  await expect.poll(() => disk.read('a.txt')).toBe('ours');
  await files.close();

  await easel.menu('Artifacts');
  await easel.button('Copy full path').click();
  await expect(page.getByText('Copied the path on disk: C:\\site\\a.txt')).toBeVisible();
  await page.evaluate(() =>
    Object.assign(navigator, {
      canShare: () => true,
      share: async ({ files }) => (sessionStorage.shared = files[0].name),
    }),
  );
  await easel.button('Open with default application').click();
  await expect.poll(() => page.evaluate(() => sessionStorage.shared)).toBe('a.txt');
  await disk.write('a.txt', 'edited on disk');
  await easel.button('Open in Canvas').click();
  await expect(easel.editor).toHaveText('edited on disk');
  await expect(page.getByRole('region', { name: 'Canvas pane' })).toContainText('Revision 2');
});
