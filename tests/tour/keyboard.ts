import type { Locator, Page } from '@playwright/test';
import { Easel, expect, test } from '../support/browser/easel';
import { START } from '../support/browser/scripts';
import { file } from '../support/samples/documents';
import { EXPENSES, FINDINGS, PLOT } from '../support/samples/expenses';
import { shortChat } from '../support/samples/exports';
import { call, gate, verdict } from '../support/servers/model-server';

const MAX_TABS = 70;

/** Tabs to a control, as someone without a pointer would, and presses a key on it. */
async function reach(control: Locator, key = 'Enter'): Promise<void> {
  const { keyboard } = control.page();
  await expect(control).toBeAttached();
  for (let tabs = 0; tabs < MAX_TABS; tabs++) {
    const focus = await control.evaluate((element) => ({
      arrived: element === document.activeElement,
      inEditor: !!document.activeElement?.closest('.cm-content'),
    }));
    if (focus.arrived) break;
    if (focus.inEditor) await keyboard.press('Escape');
    await keyboard.press('Tab');
  }
  await expect(control).toBeFocused();
  await keyboard.press(key);
}

async function enter({ keyboard }: Page, text: string): Promise<void> {
  await keyboard.type(text);
  await keyboard.press('Enter');
}

async function command(page: Page, name: string): Promise<void> {
  await page.keyboard.press('Control+k');
  await page.keyboard.type(name);
  await expect(page.getByRole('option', { selected: true })).toContainText(name);
  await page.keyboard.press('Enter');
}

async function upload(control: Locator, chosen: ReturnType<typeof file>): Promise<void> {
  const [chooser] = await Promise.all([control.page().waitForEvent('filechooser'), reach(control, 'Space')]);
  await chooser.setFiles(chosen);
}

test('connecting and analysing a table', async ({ model, page }) => {
  const easel = new Easel(page);
  await page.goto('./');
  await reach(page.getByRole('link', { name: 'Connect a model' }));
  await reach(page.getByRole('radio', { name: 'OpenAI' }), 'ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await reach(page.getByLabel('Address'), 'ControlOrMeta+a');
  await enter(page, model.url);
  await expect(easel.composer).toBeFocused();

  await upload(easel.button('Attach files'), file('expenses.csv', EXPENSES));
  await expect(page.getByText('60 rows')).toBeVisible();
  model.reply(
    call('open_canvas', { filename: 'plot.py', content: PLOT }),
    call('run_code', { language: 'python', path: 'plot.py', network: true }),
    FINDINGS,
  );
  await reach(easel.composer, 'End');
  await enter(page, 'Total this by category.');
  await reach(easel.button('Approve'));
  await expect(easel.composer).toBeFocused();
  await expect(easel.replies).toContainText('58%', START);

  await reach(easel.editor, 'ControlOrMeta+End');
  await page.keyboard.insertText('print(totals[input("Category: ")])');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('textbox', { name: 'Script input' })).toBeFocused(START);
  await enter(page, 'Books');
  await expect(easel.console).toContainText('480.0\n');
  await expect(easel.button('Run')).toBeVisible();
  await expect(easel.composer).not.toBeFocused();
  await reach(easel.button('Close canvas'));
  await expect(easel.composer).toBeFocused();
});

test('revising a document, and running a goal', async ({ easel, model, page }) => {
  const edit = (text: string) => call('edit_canvas', { new_content: text });
  model.reply(call('open_canvas', { filename: 'note.md', content: 'It have rained.\n' }), 'A draft.');
  await enter(page, 'Write a note');
  await expect(easel.editor).toContainText('It have');
  await easel.idle();
  model.reply(edit('It has rained.\n'), 'Mended.');
  await reach(easel.button('Fix Grammar'));
  await expect(easel.editor).toContainText('It has');
  await easel.idle();
  await reach(easel.button('Revisions'));
  await reach(page.getByRole('listbox', { name: 'Revisions' }), 'End');
  await reach(easel.button('Restore'));
  await expect(easel.editor).toContainText('It have');

  await reach(easel.messages.first().getByRole('button', { name: 'Edit' }));
  await expect(page.getByRole('textbox', { name: 'Edit message' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(easel.composer).toBeFocused();

  model.reply({ text: ['Starting.', gate()] }, 'Done.', verdict(1));
  await enter(page, '/goal Mend the note');
  await expect(easel.replies.last()).toContainText('Starting.');
  await reach(easel.button('Stop').first());
  await expect(easel.composer).toBeFocused();
  await reach(easel.button('Resume'));
  await expect(page.getByRole('region', { name: 'Goal result' }).last()).toContainText('Complete');

  await command(page, 'Export transcript');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    reach(page.getByRole('dialog').getByRole('button', { name: 'Download' })),
  ]);
  expect(download.suggestedFilename()).toMatch(/\.md$/);
  await expect(easel.composer).toBeFocused();
});

test('importing a history, and archiving a conversation', async ({ easel, page }) => {
  const history = JSON.stringify([shortChat('Cover letter')]);
  await command(page, 'Import');
  await upload(page.getByLabel('Choose an export or a backup'), file('conversations.json', history));
  await reach(easel.sidebar.getByRole('link', { name: 'Cover letter' }));
  await expect(easel.messages).toHaveCount(1);
  await reach(easel.button('Conversation menu'));
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await reach(page.getByRole('dialog').getByRole('button', { name: 'Archive' }));
  await expect(easel.sidebar.getByRole('link')).toHaveCount(0);
});
