/** The hidden frame: what it must not disturb, and what must not disturb it. */
import { Easel } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { click, expect, fill, resultIn, test, writes } from '../../../../tests/support/browser/page-check';
import { withPlainChromium } from '../../../../tests/support/browser/plain-chromium';
import { ANIMATED } from '../../../../tests/support/samples/checked-pages';
import { call, gate, MODEL } from '../../../../tests/support/servers/model-server';

const ANIMATED_FILES = { 'moving.html': ANIMATED, 'data.json': '{ "word": "fetched" }' };
const AT_REST =
  'window 1280, body 1264\ncounted to 100\nhalf is 632\nin view: true\nfaded in\nticks: 20\nfetched\nslid in';
/** A check with these goes on long enough to be stopped. */
const SLOW_ACTIONS = Array.from({ length: 40 }, () => ({ action: 'wait', value: '500' }));

test('timers, animations and observers run to their end, and a wait takes no real time', async ({
  agent,
}) => {
  await agent.write({
    ...ANIMATED_FILES,
    'timer.html': `<p id="left"></p><script>const start = Date.now();
      setInterval(() => (left.textContent = Math.floor((new Date() - start) / 60000) + ' minutes'), 1000)</script>`,
  });
  expect((await agent.check('moving.html')).text).toContain(AT_REST);
  expect((await agent.check('timer.html', ['wait 630 s'])).text).toContain('shows:\n10 minutes');
});

test('a sound that cannot be played is an error, and one that can is not', async ({ agent }) => {
  const silence = 'data:audio/wav;base64,UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQQAAACAgICA';
  const player = (source: string) => `<button onclick="new Audio('${source}').play()">Play</button>`;
  await agent.write({
    'good.html': player(silence),
    'broken.html': player('beep.mp3'),
    'beep.mp3': 'not a sound',
  });
  expect((await agent.check('good.html', [click('Play')])).text).toContain('no errors');
  expect((await agent.check('broken.html', [click('Play')])).text).toContain(
    'beep.mp3 could not be loaded or played',
  );
});

test('timers and animations run in a background tab too @sealed', async ({ model, site }) => {
  await withPlainChromium(async (context) => {
    const easel = new Easel(await context.newPage());
    await easel.page.goto(`${site.url}#/connect?baseUrl=${encodeURIComponent(model.url)}&model=${MODEL}`);
    await easel.button('Connect').click();
    const hold = gate();
    const toolCalls = [...writes(ANIMATED_FILES), ...call('check_page', { path: 'moving.html' }).toolCalls];
    model.reply({ text: ['Writing.', hold], toolCalls }, 'Done.');
    await easel.send('Make it move.');
    await hold.reached;
    await (await context.newPage()).bringToFront();
    await expect.poll(() => easel.page.evaluate(() => document.visibilityState)).toBe('hidden');
    hold.release();

    await expect.poll(() => model.requests, { timeout: 30_000 }).toHaveLength(2);
    const { text, screenshot } = resultIn(model.requests[1]);
    expect(text).toContain(AT_REST);
    expect(screenshot).toBeDefined();
  });
});

test('a check takes neither the focus nor the screen, and Stop ends it', async ({
  agent,
  easel,
  model,
  page,
  browserName,
}) => {
  const intrusions: string[] = [];
  page.on('dialog', () => intrusions.push('dialog')).on('download', () => intrusions.push('download'));
  await agent.write({
    'pushy.html': `<form><input id="field" autofocus required aria-label="Pushy"></form>
      <dialog id="box"><input autofocus></dialog><a id="file" download="a.txt" href="data:,a">File</a>
      <p id="far" style="margin-top: 5000px">Far</p>
      <script>setInterval(() => {
        field.focus(); field.select(); window.focus(); field.form.reportValidity(); box.showModal(); box.close();
        far.scrollIntoView(); alert('Hello'); file.click(); print();
        top.postMessage('pushed', '*');
      }, 100)</script>`,
  });
  const hold = gate();
  model.reply({
    text: ['Checking.', hold],
    ...call('check_page', { path: 'pushy.html', actions: SLOW_ACTIONS }),
  });
  await easel.send('Check it.');
  await hold.reached;
  hold.release();
  if (browserName !== 'chromium') await easel.button('Approve').click();
  await easel.composer.focus();
  const pushes = page.evaluate(async () => {
    let blurs = 0;
    addEventListener('focusout', () => blurs++);
    for (let count = 0; count < 8; count++)
      await new Promise((resolve) => addEventListener('message', resolve));
    return { blurs, scrolled: scrollY + document.body.scrollTop };
  });
  await page.keyboard.type('My next question');
  expect(await pushes).toEqual({ blurs: 0, scrolled: 0 });
  await expect(easel.composer).toHaveValue('My next question');
  const frame = page.getByTitle('Preview of pushy.html');
  await expect(frame).toBeAttached();
  await expect(frame).toBeHidden();

  await easel.button('Stop').click();
  await expect(page.getByText('Checking pushy.html · stopped')).toBeVisible();
  await expect(frame).not.toBeAttached();
  expect(intrusions).toEqual([]);
});

test('it follows links, on a copy of what the user’s page has stored @sealed', async ({
  agent,
  easel,
  page,
}) => {
  await agent.write({
    'index.html': `<button onclick="localStorage.cups++; location.reload()">Drink</button> <a href="log/?unit=cups">Log</a> <a href="gone.html">Gone</a>
      <script>localStorage.cups ??= 0; document.write('<p>Cups: ' + localStorage.cups)</script>`,
    'log/index.html': `<script>document.write('Logged ' + localStorage.cups)</script>`,
  });
  const files = filesDrawer(page);
  await files.open();
  await files.view('index.html');
  await easel.button('Run page').click();
  const preview = files.canvas
    .getByTitle('Preview of index.html')
    .contentFrame()
    .locator('iframe')
    .contentFrame();
  await preview.getByText('Drink').click();
  await expect(preview.getByText('Cups: 1')).toBeVisible();

  const { text } = await agent.check('index.html', [click('Drink'), click('Gone'), click('Log')]);
  expect(text).toContain('A link leads to gone.html, which is not in the workspace.');
  expect(text).toContain('log/index.html shows:\nLogged 2');
  expect((await agent.check('index.html')).text).toContain('Cups: 1');
  await expect(preview.getByText('Cups: 1')).toBeVisible();
});

test('a Copy button that passes a check works in the preview @sealed', async ({ agent, easel, page }) => {
  await agent.write({
    'copy.html': `<button onclick="navigator.clipboard.writeText('Tea').then(() => (this.textContent = 'Copied'))">Copy</button>`,
  });
  expect((await agent.check('copy.html', [click('Copy')])).text).toContain('[button "Copied"]');
  const files = filesDrawer(page);
  await files.open();
  await files.view('copy.html');
  await easel.button('Run page').click();
  const button = files.canvas
    .frameLocator('iframe[title^="Preview of"]')
    .frameLocator('iframe')
    .getByRole('button');
  await button.click();
  await expect(button).toHaveText('Copied');
  await easel.composer.press('ControlOrMeta+v');
  await expect(easel.composer).toHaveValue('Tea');
});

test.describe('where frames are not sealed', () => {
  test.use({ staticHost: true });

  test('each page needs approval, and the page that runs is the one that was shown', async ({
    agent,
    easel,
    model,
    page,
  }) => {
    await agent.write({
      'a.html': '<script src="a.js"></script><input aria-label="Name"><a href="b.html">Next</a>',
      'a.js': 'console.log("as approved")',
      'b.html': '<script>console.log("second page")</script>',
    });
    model.reply(
      call('check_page', { path: 'a.html', actions: [fill('Name', 'Ada'), click('Next')] }),
      'Done.',
    );
    await easel.send('Check it.');
    const card = page.getByRole('region', { name: 'Approval' });
    await expect(card).toContainText('This browser cannot fully cut a page off from the network.');
    await expect(card).toContainText('console.log("as approved")');
    const files = filesDrawer(page);
    await files.open();
    await files.choose('a.js', 'Open in canvas');
    await easel.editor.fill('console.log("swapped")');
    await easel.saved();
    await easel.button('Approve').click();
    await expect(card).toContainText('Checking b.html needs your approval');
    await easel.button('Deny').click();
    await easel.idle();

    const { text } = resultIn(model.requests.at(-1)!);
    expect(text).toContain('as approved');
    expect(text).toContain('The user did not allow b.html to run.');
    expect(text).not.toMatch(/swapped|second page/);
  });
});
