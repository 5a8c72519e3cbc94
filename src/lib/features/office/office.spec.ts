import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { violationsOn } from '../../../../tests/support/browser/accessibility';
import { expect, test } from '../../../../tests/support/browser/easel';
import { filesDrawer, frameTitled } from '../../../../tests/support/browser/files';
import { illustratedFiles } from '../../../../tests/support/samples/office/illustrated';
import { minutesDocument } from '../../../../tests/support/samples/office/minutes';
import { leaseDocument, slideDeck } from '../../../../tests/support/samples/viewed-office';
import { call } from '../../../../tests/support/servers/model-server';

async function upload(page: Page, contents: Record<string, Uint8Array>): Promise<void> {
  const files = filesDrawer(page);
  await files.open();
  await files.upload(contents);
  await files.close();
}

/** A server that a file refers to. It notes every connection and request. */
async function outsideServer() {
  const seen: string[] = [];
  const server = createServer((request, response) => response.end(String(seen.push(request.url ?? ''))));
  server
    .on('connection', () => seen.push('connection'))
    .listen(0, '127.0.0.1')
    .unref();
  await once(server, 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { address, seen, close: () => server.close().closeAllConnections() };
}

test('a Word document is laid out as pages, and reaches the network only by a click on a link', async ({
  easel,
  model,
  page,
}) => {
  const { address, seen, close } = await outsideServer();
  await upload(page, { 'lease.docx': await leaseDocument(address) });
  model.reply('See [the lease](lease.docx).');
  await easel.ask('Where is it?');
  await easel.button('the lease').click();
  const frame = frameTitled(page, 'Pages of lease.docx');
  const [first, last] = [frame.locator('.page').first(), frame.locator('.page').last()];

  await expect(last).toContainText(/Running header.*Clause 12 of the lease2.*Note on 12.*Page 3 of 3/s);
  await expect(first).toContainText(
    /Cover header.*document is not shown.*Note on 1.*by Treasurer.*Is it final/s,
  );
  await expect(last.locator('[data-marker]').last()).toHaveAttribute('data-marker', 'XII.');
  await expect(first.locator('.not-shown')).toBeVisible();
  expect(await first.locator('.not-shown').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  expect(await violationsOn(page)).toEqual([]);

  await frame.getByText('Trap').click();
  await page.keyboard.press('ControlOrMeta+f');
  await expect(page.getByRole('textbox', { name: 'Find' })).toBeFocused();
  await page.keyboard.type('CLAUSE 12');
  await expect(page.getByRole('search').getByRole('status')).toHaveText('1 of 1');
  await expect(frame.getByText('Clause 12')).toBeInViewport();
  await expect(page.getByRole('textbox', { name: 'Page', exact: true })).toHaveValue('3');

  await frame.getByText('Clause 11 of the lease').selectText();
  await expect(page.getByText('page 3').first()).toBeVisible();
  model.reply('Yes');
  await easel.ask('Is it fair?');
  expect(JSON.stringify(model.requests.at(-1))).toContain('Clause 11 of the lease');

  expect(seen).toEqual([]);
  const opened = page.context().waitForEvent('page');
  await frame.getByRole('link', { name: 'Society' }).click();
  await expect(await opened).toHaveURL(`${address}/society`);
  expect(page.context().pages()).toHaveLength(2);
  close();
});

test('the viewer shows the pages that Word recorded and the model reads, and quotes them faithfully', async ({
  easel,
  model,
  page,
}) => {
  await upload(page, { 'minutes.docx': minutesDocument('http://127.0.0.1') });
  model.reply(call('read_file', { path: 'minutes.docx#page=2' }), 'See [the seeds](minutes.docx#page=2).');
  await easel.ask('Where are the seeds?');
  expect(model.requests.at(-1)?.messages.at(-1).content).toContain('We sowed');
  await easel.button('the seeds').click();
  const frame = frameTitled(page, 'Pages of minutes.docx');

  await expect(frame.locator('.page')).toHaveText([
    /^Odd header.*Minutes\*ChairClerkDRAFT.*Sheet i$/,
    /^Odd headerWe sowed.*1AlmanacSheet 7$/,
    /^Even headerand watered them.NorthDry Sheet 8$/,
    /^Odd headerand steepWetSheet 9$/,
    /^Even headerCloseSheet 10$/,
  ]);
  await expect(frame.locator('[data-marker]')).toHaveAttribute('data-marker', '1.');
  await expect(frame.getByRole('link', { name: 'Almanac' })).toHaveAttribute('title', /almanac$/);
  await expect(frame.locator('.not-shown')).toHaveCount(1);

  await easel.button('Add page to message').click();
  await expect(page.getByText('page 2').first()).toBeVisible();
  model.reply('A million');
  await easel.ask('How many?');
  expect(model.requests.at(-1)?.messages.at(-1).content).toContain(
    'We sowed 10<sup>6</sup> seeds in [Deleted: 30][Inserted: 60] beds of $x_{1}^{2}$<sup>1</sup>',
  );
});

test('stored pictures reach the model, and linked media are never fetched', async ({
  easel,
  model,
  page,
}) => {
  const { address, seen, close } = await outsideServer();
  await upload(page, illustratedFiles(address));
  model.reply(
    call('read_file', { path: 'a.docx#picture=1' }),
    call('read_file', { path: 'a.pptx', pages: '2', as_image: true }),
    'See [the deck](a.pptx).',
  );
  await easel.ask('What do they show?');
  expect(JSON.stringify(model.requests.at(-1)).match(/data:image\//g)).toHaveLength(2);

  await easel.button('the deck').click();
  const frame = frameTitled(page, 'Slides of a.pptx');
  await expect(frame.locator('img').first()).toHaveJSProperty('complete', true);
  await expect(frame.locator('video').evaluate((video: HTMLVideoElement) => video.play())).rejects.toThrow();
  expect(seen).toEqual([]);
  close();
});

test('a presentation opens at a linked slide, and is paged, searched and quoted', async ({
  easel,
  model,
  page,
}) => {
  const slides = Array.from({ length: 30 }, (_, index) => ({
    text: index === 0 ? 'A crowded slide. '.repeat(20) : `Topic ${index + 1}`,
    notes: index === 24 ? 'Mention the hedge' : undefined,
  }));
  await upload(page, {
    'talk.pptx': await slideDeck(slides),
    'cut.pptx': new Uint8Array([0x50, 0x4b, 0xff]),
  });
  model.reply('See [the slide](talk.pptx#page=12) of [the talk](talk.pptx) and [the copy](cut.pptx).');
  await easel.ask('Where is it?');
  await easel.button('the slide').click();
  const frame = frameTitled(page, 'Slides of talk.pptx');
  const field = page.getByRole('textbox', { name: 'Slide', exact: true });

  await expect(frame.getByText('Topic 12')).toBeInViewport();
  await expect(frame.getByText('Topic 25')).toHaveCount(0);
  await frame.getByText('Topic 12').click();
  await page.keyboard.press('ArrowRight');
  await expect(field).toHaveValue('13');
  await page.setViewportSize({ width: 1440, height: 600 });
  await expect(frame.getByText('Topic 13')).toBeInViewport();
  await page.keyboard.press('Home');
  const crowded = frame.getByText('A crowded slide.');
  await expect.poll(async () => (await crowded.boundingBox())?.height).toBeGreaterThan(40);

  await page.getByRole('textbox', { name: 'Find' }).fill('hedge');
  await expect(frame.getByText('Mention the hedge')).toBeInViewport();
  await expect(field).toHaveValue('25');
  await easel.button('Add slide to message').click();
  await expect(page.getByText('slide 25').first()).toBeVisible();
  model.reply('A hedge');
  await easel.ask('What is on it?');
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/slide 25.*Topic 25.*Mention the hedge/);

  await easel.button(/%, Actual size$/).click();
  await expect(easel.button('100%, Fit')).toBeVisible();
  await easel.button('the copy').click();
  await expect(page.getByText('It is damaged, or is not a PowerPoint presentation.').first()).toBeVisible();
  await expect(easel.button('Try again')).toBeHidden();

  await easel.button('the talk').click();
  await expect(frame.getByText('Topic 25')).toBeInViewport();
  await expect(field).toHaveValue('25');
  await expect(easel.button('100%, Fit')).toBeVisible();
});
