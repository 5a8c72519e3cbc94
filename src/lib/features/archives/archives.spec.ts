import { violationsOn } from '../../../../tests/support/browser/accessibility';
import { expect, test } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { zipOf } from '../../../../tests/support/samples/zip';

const PLAN = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><circle r="50"/></svg>';

test('a zip is extracted once by a double click, and its pictures zoom and pan', async ({
  easel,
  model,
  page,
}) => {
  const files = filesDrawer(page);
  const zip = await zipOf({
    'photo.png': await page.screenshot(),
    'plan.svg': PLAN,
    'phone.heic': Buffer.from('\0\0\0\x18ftypheic\xff', 'latin1'),
  });
  await files.open();
  await files.upload({ 'trip.zip': zip });
  await files.close();
  model.reply('[zip](trip.zip) [photo](trip/photo.png) [phone](trip/phone.heic)');
  await easel.ask('Where are they?');

  await easel.button('zip').click();
  await expect(page.getByRole('list', { name: 'Files in the zip' }).getByRole('listitem')).toHaveCount(3);
  await easel.button('Extract').dblclick();
  await expect(page.getByText('Extracted 3 files to trip/')).toBeVisible();
  expect(await violationsOn(page)).toEqual([]);

  await easel.button('photo').click();
  const stage = page.getByRole('group', { name: 'Picture' });
  const box = async () => (await stage.getByRole('img').boundingBox())!;
  await expect(page.getByText('1440 × 900 px')).toBeVisible();
  await stage.press('1');
  expect((await box()).width).toBe(1440);
  await stage.hover();
  await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await box()).width).toBeGreaterThan(1800);
  const [before, pane] = [await box(), (await stage.boundingBox())!];
  await page.mouse.down();
  await page.mouse.move(pane.x + pane.width / 2 - 100, pane.y + pane.height / 2);
  await page.mouse.up();
  expect(before.x - (await box()).x).toBeCloseTo(100, -1);
  await stage.press('0');
  expect((await box()).width).toBeLessThan(pane.width);

  await easel.button('phone').click();
  await expect(page.getByRole('alert').filter({ hasText: 'It is a HEIC photo' })).toBeVisible();

  await easel.button('zip').click();
  await easel.button('Undo').click();
  await easel.saved();
  await page.reload();
  await files.open();
  await expect(files.drawer.getByRole('button', { name: /^Actions for trip/ })).toHaveCount(1);
});
