import { expect, test } from '../support/browser/easel';
import { gate, lastText, TITLE } from '../support/servers/model-server';

const paragraphs = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => `Paragraph ${from + index}.\n\n`).join('');

test('a reply streams, a message queues behind it, and the run goes on in the background', async ({
  easel,
  model,
  page,
}) => {
  const hold = gate();
  model.reply({ reasoning: 'Let me think', text: ['First **half**', hold, ' and second.'] }, 'Queued answer');
  await easel.send('Hello');
  await expect(easel.replies).toContainText('First half');
  await expect(page.locator('[data-activity]')).toHaveText('Thinking');
  await expect(page.getByText('Let me think')).toBeHidden();
  await easel.button('Reasoning').click();
  await expect(page.getByText('Let me think')).toBeVisible();

  await easel.send('Never mind');
  await easel.button('Withdraw').click();
  await easel.send('And then?');
  await expect(easel.messages.last()).toContainText('Queued');

  await page.evaluate(() => (location.hash = '#/'));
  await expect(easel.messages).toHaveCount(0);
  hold.release();
  await easel.sidebar.getByRole('link', { name: TITLE }).click();
  await expect(easel.replies).toHaveText([/First half and second\./, /Queued answer/]);
  await expect(easel.messages).toHaveText([/Hello/, /And then\?/]);
  await expect(page.locator('[data-activity]')).toBeHidden();
});

test('a failed message can be retried or dismissed', async ({ easel, model, page }) => {
  model.reply({ error: 'key' }, 'It works', { error: 'credit' });
  await easel.ask('Hello');
  await expect(page.getByRole('alert')).toContainText(/key/i);
  await easel.button('Retry').click();
  await expect(easel.replies).toContainText('It works');
  await expect(page.getByRole('alert')).toBeHidden();

  await easel.ask('Again');
  await easel.button('Dismiss').click();
  await expect(easel.messages).toHaveText([/Hello/]);
  await expect(easel.composer).toHaveValue('');
});

test('a reply cut by Stop, an error, a dropped connection or a reload keeps its text', async ({
  easel,
  model,
  page,
}) => {
  const drop = gate();
  model.reply(
    { text: ['Stopped part', gate()] },
    { text: 'Broken part', end: 'filter' },
    { text: ['Dropped part', drop], end: 'drop' },
  );
  model.reply({ text: ['Reloaded part', gate()] }, 'The end');
  await easel.send('Hello');
  await expect(easel.replies).toContainText('Stopped part');
  await easel.button('Stop').click();

  for (const part of ['Broken part', 'Dropped part']) {
    await easel.button('Continue').click();
    await expect(easel.replies).toContainText(part);
    if (part === 'Dropped part') drop.release();
    await easel.idle();
    await easel.saved();
    await page.reload();
    await expect(easel.replies).toContainText(part);
    await expect(page.getByRole('alert')).toBeVisible();
  }

  await easel.button('Continue').click();
  await expect(easel.replies).toContainText('Reloaded part');
  await easel.saved();
  await page.reload();
  await easel.button('Continue').click();
  await expect(easel.replies).toContainText(
    /Stopped part.*Broken part.*Dropped part.*Reloaded part.*The end/s,
  );
});

test('a reply that is cut inside code is one block while the rest streams, and when copied or opened', async ({
  easel,
  model,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const hold = gate();
  model.reply(
    { text: 'So:\n\n```js\nconst total = pri', end: 'length' },
    { text: ['```js\nconst total = price * 2;', hold, '\n```\n\nDone.'] },
  );
  await easel.ask('Write it');
  await easel.button('Continue').click();
  await expect(easel.replies.locator('pre')).toHaveText(['const total = price * 2;']);
  hold.release();
  await easel.idle();

  await easel.replies.getByRole('button', { name: 'Copy', exact: true }).last().click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'So:\n\n```js\nconst total = price * 2;\n```\n\nDone.',
  );
  await easel.menu('Find in conversation');
  await page.getByRole('search').getByRole('textbox').fill('price');
  await expect(page.getByRole('search')).toContainText('1 of 1');
  await easel.button('Open in Canvas').click();
  await expect(easel.editor).toHaveText('const total = price * 2;');
});

test('another tab follows a run, can stop it, and picks it up when its tab closes', async ({
  easel,
  model,
}) => {
  model.reply({ text: ['One', gate()] }, { text: ['Two', gate()] });
  await easel.send('Hello');
  await expect(easel.page).toHaveURL(/#\/c\//);
  await easel.saved();
  const other = await easel.newTab();
  await expect(other.replies).toContainText('One');
  await other.button('Stop').click();
  // Whichever tab holds the lock takes the next request, so wait until neither does.
  await expect
    .poll(() =>
      other.page.evaluate(async () =>
        (await navigator.locks.query()).held!.filter(({ name }) => name!.includes('/run/')),
      ),
    )
    .toEqual([]);

  await easel.button('Continue').click();
  await expect(other.replies).toContainText('Two');
  await easel.page.close();
  await expect(other.button('Continue')).toBeVisible();
  await expect(other.replies).toContainText('Two');
});

test('scrolling up holds the position, and returning to the bottom follows again', async ({
  easel,
  model,
  page,
}) => {
  const [first, second] = [gate(), gate()];
  model.reply({ text: [paragraphs(0, 60), first, paragraphs(60, 90), second, paragraphs(90, 120)] });
  await easel.send('Write a lot');
  await expect(page.getByText('Paragraph 59.')).toBeInViewport();

  await page.mouse.move(800, 400);
  await page.mouse.wheel(0, -600);
  await expect(page.getByText('Paragraph 59.')).not.toBeInViewport();
  await expect(page.getByText('Paragraph 30.')).toBeInViewport();
  first.release();
  await expect(page.getByText('Paragraph 89.')).toBeAttached();
  await expect(page.getByText('Paragraph 30.')).toBeInViewport();

  await page.mouse.wheel(0, 10_000);
  await expect(easel.button('Jump to latest')).toBeHidden();
  second.release();
  await expect(page.getByText('Paragraph 119.')).toBeInViewport();

  model.reply({ reasoning: paragraphs(200, 260), text: 'That is all.' });
  await easel.ask('Think it over');
  await easel.button('Reasoning').click();
  await expect(easel.button('Jump to latest')).toBeVisible();
  await expect(page.getByText('Paragraph 200.')).toBeInViewport();
});

test('text that arrived in a burst keeps its height when it is scrolled to', async ({
  easel,
  model,
  page,
}) => {
  const rest = gate();
  model.reply({ text: [paragraphs(0, 200), rest, 'The end.'] });
  await easel.send('Write a lot');
  await expect(page.getByText('Paragraph 199.')).toBeInViewport();
  const height = async () => (await easel.replies.boundingBox())!.height;
  const before = await height();

  await page.mouse.move(800, 400);
  await expect(async () => {
    await page.mouse.wheel(0, -2000);
    await expect(page.getByText('Paragraph 0.')).toBeInViewport({ timeout: 100 });
  }).toPass({ intervals: [0] });
  expect(await height()).toBeCloseTo(before, 0);
  rest.release();
});

test('the composer keeps its draft, takes a long paste, ignores an input method’s Enter and lists commands', async ({
  easel,
  model,
  page,
}) => {
  await easel.composer.fill('にほん');
  await easel.composer.dispatchEvent('keydown', { key: 'Enter', keyCode: 229, isComposing: false });
  await easel.composer.press('Shift+Enter');
  await page.reload();
  await expect(easel.composer).toHaveValue('にほん\n');
  expect(model.requests).toEqual([]);

  const pasted = paragraphs(0, 500).trim();
  model.reply('Read it');
  await easel.ask(pasted);
  expect(lastText(model.requests[0])).toBe(pasted);
  await expect(easel.messages).not.toContainText('Paragraph 499.');
  await easel.button('Show all').click();
  await expect(easel.messages).toContainText('Paragraph 499.');

  await easel.send('/new with a thought');
  await expect(page.getByText('takes no text')).toBeVisible();
  await expect(easel.composer).toHaveValue('/new with a thought');

  await easel.composer.fill('/');
  await expect(page.getByRole('option', { name: /\/export/ })).toBeVisible();
  await easel.composer.pressSequentially('canv');
  await easel.composer.press('Enter');
  await expect(easel.editor).toBeVisible();
  await page.keyboard.press('Control+Shift+C');
  await expect(easel.editor).toBeHidden();
  await page.keyboard.press('Control+.');
  await expect(easel.editor).toBeVisible();
});

test('a long conversation renders only what is near the screen, on a phone too', async ({
  easel,
  model,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  model.when(
    ({ tools }) => !!tools,
    (request) => `Answer to ${lastText(request)}`,
  );
  for (let turn = 0; turn < 45; turn++) await easel.ask(`question ${turn}`);
  await easel.saved();
  await page.reload();
  await easel.ask('the last');
  await expect(page.getByText('Answer to the last')).toBeInViewport();
  expect(await page.locator('article').count()).toBeLessThan(40);
});
