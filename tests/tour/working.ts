import { filesDrawer } from '../support/browser/files';
import { START } from '../support/browser/scripts';
import { expect, test } from '../support/browser/tour';
import { file } from '../support/samples/documents';
import { EXPENSES, FINDINGS, PLOT } from '../support/samples/expenses';
import { call, gate } from '../support/servers/model-server';

const LETTER = `# Letter to the landlord

Dear landlord,

The boiler have been broken since Monday, and the flat is cold. Could someone come to look at it this week?

- I am at home on Thursday.
- The neighbour has a key.
`;

test('analysing a table', async ({ easel, model, page, tour }) => {
  const files = filesDrawer(page);
  await page.locator('input[type=file]').setInputFiles(file('expenses.csv', EXPENSES));
  await easel.composer.fill('Total this by category, and draw a chart.');
  await tour.look('attached', '60 rows');
  model.reply(
    {
      reasoning: 'A bar chart suits five totals.',
      ...call('open_canvas', { filename: 'plot.py', content: PLOT }),
    },
    call('run_code', { language: 'python', path: 'plot.py', network: true }),
    `${FINDINGS}\n\n![Totals by category](chart.svg)`,
  );
  await easel.button('Send').click();
  await tour.look('approval', easel.button('Approve'));
  await easel.button('Approve').click();
  await expect(easel.replies).toContainText('58%', START);
  await tour.look('analysis', page.getByRole('img', { name: 'Totals by category' }));
  await easel.button(/^Ran plot/).click();
  await tour.look('tool-call', '14,400.00');

  await easel.composer.fill('/');
  await tour.look('slash-commands', page.getByRole('option'));
  await easel.composer.fill('');
  await easel.button('Context usage').click();
  await tour.peek('context', 'Compact context');
  await easel.button(/^Model:/).click();
  await tour.peek('models', 'Add a provider');
  await easel.button('Conversation menu').click();
  await tour.peek('conversation-menu', 'Export transcript');
  for (const [item, name, text] of [
    ['Usage', 'usage', 'Tool descriptions'],
    ['Export transcript', 'export', 'Include timestamps'],
    ['Chat Settings', 'chat-settings', 'Allowed tools'],
    ['Plugins', 'plugins', 'Add a skill'],
  ]) {
    await easel.menu(item);
    await tour.peek(name, text);
  }
  await files.open();
  await tour.look('files', files.menu('chart.svg'));
  await files.view('expenses.csv');
  await tour.look('table', files.canvas.getByText('Groceries'));
  await files.canvas.getByText('Groceries').first().click();
  await easel.button(/^(Close canvas|Back to chat)$/).click();
  await tour.look('reference', easel.button('Remove reference'));
  await easel.menu('Find in conversation');
  await page.getByRole('search').getByRole('textbox').fill('rent');
  await tour.look('find', page.getByRole('search').getByText(/\d/));
});

test('writing a document', async ({ easel, model, page, tour }) => {
  model.reply(call('open_canvas', { filename: 'letter.md', content: LETTER }), 'Here is a first draft.');
  await easel.ask('Write to my landlord about the boiler.');
  await tour.look('document-card', easel.button('View'));
  await tour.toCanvas();
  await tour.look('document', easel.editor);
  await easel.button('Preview').click();
  await tour.look(
    'document-preview',
    page.getByRole('region', { name: 'Canvas pane' }).getByRole('listitem'),
  );
  await easel.button('Preview').click();

  await tour.toChat();
  const hold = gate();
  const mended = { new_content: LETTER.replace('have been', 'has been') };
  model.reply({ text: ['Mending the verb.', hold], ...call('edit_canvas', mended) }, 'It now agrees.');
  await easel.send('Fix the grammar.');
  await hold.reached;
  await easel.send('And make it firmer.');
  await tour.look('queued', 'Queued');
  await easel.button('Withdraw').click();
  await tour.toCanvas();
  await easel.editor.fill(LETTER.replace('have been', 'had been'));
  hold.release();
  await tour.look('conflict', easel.button('Review'));
  await easel.button('Review').click();
  await tour.look('merge', easel.button('Use theirs'));
  await easel.button('Use theirs').click();
  await easel.button('Revisions').click();
  await tour.look('revisions', page.locator('.cm-deletedText').first());
  await easel.button('Revisions').click();
  await easel.button(/Canvas history/).click();
  await tour.peek('canvas-history', 'Copy text');
  await easel.editor.press('ControlOrMeta+a');
  await easel.editor.press('ControlOrMeta+f');
  await tour.look('canvas-find', 'Ask about selection');

  await tour.toChat();
  await easel.messages.last().getByRole('button', { name: 'Edit' }).click();
  await tour.look('edit-message', 'Save and send');
});

test('failures', async ({ easel, model, page, tour }) => {
  const code = '```python\nprint("Hello")\n```\n\nIn short, $a^2 + b^2 = c^2$.';
  model.reply({ text: code, end: 'length' });
  await easel.ask('Show me some code');
  await tour.look('cut-short', page.locator('.katex'));
  model.reply({ error: 'credit' });
  await easel.ask('Go on');
  await tour.look('failure', 'Retry');
  await easel.button('Dismiss').click();

  model.reply({ text: 'Noted.', usage: { input: 30_000, output: 10 } });
  await easel.ask('A long paste. '.repeat(3000));
  model.reply({ status: 400, body: { error: { message: 'Try later.' } } }, 'Still here.');
  await easel.ask('And now?');
  await easel.button(/compacting failed/).click();
  await tour.look('summary-failure', 'Try later.');
  model.reply('The user asked for code, then pasted a long text.');
  await easel.ask('/compact');
  await easel.button('Context compacted').click();
  await tour.look('summary', 'then pasted a long text');
});
