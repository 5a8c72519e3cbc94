import { expect, test } from '../support/browser/easel';
import { filesDrawer } from '../support/browser/files';
import { freeze } from '../support/browser/freeze';
import { gate } from '../support/servers/model-server';

test('a frozen tab loses its run to one that stops it, and does no harm when it thaws', async ({
  easel,
  model,
  page,
}) => {
  const pause = gate();
  const write = { name: 'write_file', arguments: { path: 'late.txt', content: 'Late' } };
  model.reply({ text: ['Saved before. ', pause, 'Sent while frozen.'], toolCalls: [write] });
  await easel.send('First');
  await expect(easel.replies).toContainText('Saved before.');
  await easel.saved();
  const other = await easel.newTab();
  await expect(other.button('Stop')).toBeVisible();

  const thaw = await freeze(page);
  pause.release();
  await other.button('Stop').click();
  await other.idle();
  await expect(other.replies).toContainText('Saved before.');
  model.reply('Second answer.');
  await other.ask('Second');
  await other.saved();

  await thaw();
  await expect(easel.replies.last()).toContainText('Second answer.');
  await easel.idle();
  model.reply('Third answer.');
  await easel.ask('Third');
  await easel.saved();

  const fresh = await easel.newTab();
  for (const tab of [easel, other, fresh]) {
    await expect(tab.messages).toContainText(['First', 'Second', 'Third']);
    await expect(tab.replies).toContainText(['Saved before.', 'Second answer.', 'Third answer.']);
    await expect(tab.page.getByText('Sent while frozen.')).toBeHidden();
    await tab.idle();
  }
  expect(model.requests.filter(({ tools }) => tools)).toHaveLength(3);
  const files = filesDrawer(fresh.page);
  await files.open();
  await expect(files.drawer).toContainText('No files yet');
});
