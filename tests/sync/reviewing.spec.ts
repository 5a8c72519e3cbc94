import { expect, join, test, turnOnSync } from '../support/browser/paired';
import { callTools, openCanvas } from '../support/browser/scripts';

test('a device that has only read a text reverts one change after another offline', async ({
  easel,
  model,
  bucket,
  newDevice,
}) => {
  await callTools(
    easel,
    model,
    openCanvas('tides.md', 'The moon pulls the sea.\n\nBoats wait in the harbour.\n'),
  );
  const edits = [
    { old_text: 'pulls', new_text: 'drags' },
    { old_text: 'harbour', new_text: 'port' },
  ];
  await callTools(easel, model, { name: 'edit_canvas', arguments: { edits } });
  const conversation = easel.page.url();
  const { link } = await turnOnSync(easel, bucket);
  const other = await newDevice({ viewport: { width: 1440, height: 900 } });
  await join(other, link);
  await other.page.goto(conversation);
  await expect(other.button('Revert')).toHaveCount(2);

  await other.page.context().setOffline(true);
  for (const left of [1, 0]) {
    await other.button('Revert').first().click();
    await expect(other.button('Revert')).toHaveCount(left);
  }
  await expect(other.editor).toContainText(/pulls.*harbour/);
});
