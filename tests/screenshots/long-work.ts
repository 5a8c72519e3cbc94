import { expect, test } from '../support/browser/easel';
import { saveScreenshot } from '../support/browser/screenshot';
import { asksForTitle, call, childScript, gate, launch, verdict } from '../support/servers/model-server';

test.use({ viewport: { width: 1100, height: 680 } });

const write = (path: string, content: string) => call('write_file', { path, content });

test('a task', async ({ easel, model, page }) => {
  model.when(asksForTitle, 'Expense report');
  model.reply(
    call('start_task', {
      goal: 'Summarise the year’s expenses',
      steps: ['Clean the data', 'Total each category', 'Write the summary'],
    }),
    write('clean.csv', 'category,amount\nTravel,12.50\n'),
    call('update_task_step', { step: 1, status: 'done', note: 'Three rows had a decimal comma' }),
    call('update_task_step', { step: 2, status: 'in_progress' }),
    'The data is clean. Should refunds count against their category?',
  );
  await easel.ask('Total my expenses by category, then write a one-page summary.');
  await expect(page.getByRole('region', { name: 'Plan' })).toContainText('1 of 3');
  await saveScreenshot(page, 'task');
});

test('a goal', async ({ easel, model, page }) => {
  const hold = gate();
  model.reply(
    write('dates.py', 'from datetime import date\n\nparse = date.fromisoformat\n'),
    'The parser is in `dates.py`.',
    verdict(0.4, 'Only ISO dates are read. Nothing was run to show that it works.'),
    { text: ['I will add the day-first forms, and then run it on an example of each.', hold] },
  );
  await easel.send('/goal Write a parser for ISO and day-first dates --max 5');
  await expect(easel.replies.last()).toContainText('example of each');
  await saveScreenshot(page, 'goal');
});

test('children', async ({ easel, model, page }) => {
  model.when(asksForTitle, 'Translate the guide');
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
  await expect(easel.button('Review changes')).toBeVisible();
  await expect(page.getByText('Waiting for a child conversation')).toBeVisible();
  await saveScreenshot(page, 'children');
});
