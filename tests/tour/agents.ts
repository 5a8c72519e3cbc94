import { expect, test } from '../support/browser/tour';
import { file } from '../support/samples/documents';
import { call, childScript, gate, launch, verdict } from '../support/servers/model-server';

const write = (path: string, content: string) => call('write_file', { path, content });

test('a goal and a task', async ({ easel, model, page, tour }) => {
  const hold = gate();
  model.reply(
    write('dates.py', 'from datetime import date\n\nparse = date.fromisoformat\n'),
    'The parser is in `dates.py`.',
    verdict(0.4, 'Only ISO dates are read. Nothing was run to show that it works.'),
    { text: ['I will add the day-first forms.', hold] },
    verdict(1),
  );
  await easel.send('/goal Write a parser for ISO and day-first dates --max 5');
  await tour.look('goal', 'day-first forms');
  hold.release();
  await tour.look('goal-result', page.getByRole('region', { name: 'Goal result' }));

  await page.goto('./#/');
  await expect(page.getByText('What shall we make?')).toBeVisible();
  if (await easel.button('More').isVisible()) await easel.button('More').click();
  await page.getByText('Start a Task').filter({ visible: true }).click();
  await page.getByLabel('Goal').fill('Summarise the year’s expenses');
  await page.getByLabel('Steps').fill('Clean the data\nTotal each category\nWrite the summary');
  await tour.look('start-task', 'One step on each line');
  model.reply(
    write('clean.csv', 'category,amount\nTravel,12.50\n'),
    call('update_task_step', { step: 1, status: 'done', note: 'Three rows had a decimal comma' }),
    'The data is clean. Should refunds count against their category?',
  );
  await easel.button('Start').click();
  await expect(page.getByRole('region', { name: 'Plan', exact: true })).toBeVisible();
  await tour.look('task', 'Should refunds');
  await easel.button('Plans').click();
  await tour.look('plans', 'Stop plan');
  await easel.button('Artifacts').click();
  await tour.peek('artifacts', 'clean.csv');
});

test('a team and children', async ({ easel, model, page, tour }) => {
  await easel.menu('Team');
  for (const name of ['Coder', 'Writer']) await page.getByRole('checkbox', { name }).check();
  await tour.peek('team', 'Hand-overs');
  await easel.composer.fill('@');
  await tour.look('handles', page.getByRole('option'));
  model.reply(
    call('start_task', { goal: 'Count the rows', steps: ['Write the script', 'Describe it'] }),
    '@Coder, please write it.',
    write('count.py', 'print(3)\n'),
    'It is in `count.py`. @Writer, describe it.',
    call('complete_task', { summary: 'It counts three rows.' }),
    'The script prints the number of rows.',
  );
  await easel.ask('Count the rows');
  await tour.look('team-at-work', 'Task completed');

  await page.goto('./#/');
  await expect(easel.messages).toHaveCount(0);
  childScript(model, 'French', write('fr.txt', 'Bonjour\n'), 'The French text is in fr.txt.');
  childScript(model, 'German', { text: [gate()] });
  model.reply(
    launch(
      { task: 'French', title: 'Translate to French' },
      { task: 'German', title: 'Translate to German' },
    ),
    'Both translations are under way.',
  );
  await easel.send('Translate the guide into French and German.');
  await tour.look('children', easel.button('Review changes'));
  await easel.button('Review changes').click();
  await tour.peek('child-changes', 'Bonjour');
});

test('automations and settings', async ({ easel, model, page, tour }) => {
  await page.goto('./#/automations');
  await tour.look('no-automations', 'No automations yet');
  await easel.button('New automation').click();
  await page.getByRole('textbox', { name: 'Prompt' }).fill('Summarise what changed in my notes yesterday');
  await tour.look('new-automation', 'Next runs');
  await easel.button('Save').click();
  model.reply('Nothing changed.');
  await easel.button('Run now').click();
  await tour.look('automations', 'Last ran');

  for (const [section, text] of Object.entries({
    general: 'Step limit',
    models: 'Image provider',
    usage: 'Spent today',
    code: 'Package address',
    github: 'API address',
    engines: 'Download all',
    profiles: 'New profile',
  })) {
    await page.goto(`./#/settings/${section}`);
    await tour.look(`settings-${section}`, text);
  }
  await easel.button('Edit Coder').click();
  await tour.peek('profile', 'Allowed tools');

  await page.goto('./#/settings/plugins');
  await easel.button('Add a server').click();
  await tour.peek('mcp-server', 'Address');
  await easel.button('Add a skill').click();
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('menuitem', { name: 'or zip' }).click();
  const skill =
    '---\nname: release-notes\ndescription: Drafts release notes.\n---\n\nLead with what is new.\n';
  await (await choosing).setFiles(file('SKILL.md', skill));
  await tour.look('install-skill', 'Lead with what is new');
  await easel.button('Install').click();
  await tour.look('settings-plugins', easel.button('Details of release-notes'));
});
