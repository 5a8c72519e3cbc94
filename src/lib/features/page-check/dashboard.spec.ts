import { pathToFileURL } from 'node:url';
import { filesDrawer, frameTitled } from '../../../../tests/support/browser/files';
import { differenceOf } from '../../../../tests/support/browser/likeness';
import { click, expect, resultIn, test } from '../../../../tests/support/browser/page-check';
import { DASHBOARD } from '../../../../tests/support/samples/checked-pages';
import { call, lastText, type ChatRequest } from '../../../../tests/support/servers/model-server';

test.use({ withServiceWorker: true });

const PATH = 'dashboard.jsx';

/** Mends the line that the error names, with the declared name that is most like the unknown one. */
function mend(request: ChatRequest) {
  const [, line, unknown] = /dashboard\.jsx:(\d+): .*?(\w+) is not defined/.exec(resultIn(request).text)!;
  const old_text = DASHBOARD.split('\n')[Number(line) - 1];
  const meant = new RegExp(`const (${unknown.slice(0, 3)}\\w*)`).exec(DASHBOARD)![1];
  return call('edit_canvas', { edits: [{ old_text, new_text: old_text.replace(unknown, meant) }] });
}

test('offline, the agent builds a dashboard, finds its fault, mends it and tries it, and the export works from disk @sealed', async ({
  agent,
  easel,
  model,
  page,
  site,
  browser,
}) => {
  // Any earlier preview stores the engines.
  await agent.write({
    'first.jsx': `${DASHBOARD.split('\n\n')[0]}\nexport default () => <Card><Button><TrendingUp /></Button><BarChart /></Card>;`,
  });
  const files = filesDrawer(page);
  await files.open();
  await files.view('first.jsx');
  await easel.button('Run page').click();
  await expect(frameTitled(page, 'Preview of first.jsx').getByRole('button')).toBeVisible();
  await page.evaluate(() => navigator.serviceWorker.ready);
  await site.stop();
  await page.goto('./');
  await page.reload();

  const results: string[] = [];
  model.reply(
    call('open_canvas', { filename: PATH, content: DASHBOARD }),
    (request) => (lastText(request).includes('check_page') ? call('check_page', { path: PATH }) : 'Saved.'),
    (request) => (results.push(resultIn(request).text), mend(request)),
    call('check_page', { path: PATH, actions: [click('Add April')] }),
    (request) => {
      results.push(resultIn(request).text);
      return `It works. After a click it says ${/Total: \d+/.exec(results[1].split('shows:')[1])}.`;
    },
  );
  await easel.send('Make me a sales dashboard.');
  await expect(easel.replies.last()).toContainText('It works. After a click it says Total: 700.', {
    timeout: 45_000,
  });
  expect(results[0]).toContain('The page is blank');
  expect(results[1]).toContain('1 action · no errors');
  expect(results[1]).toMatch(/\[SVG \d+×300, \d+ shapes, text: .*Jan, Feb, Mar, Apr/);
  expect(results[1]).toContain('[button "Add April"]\n</page_output>');

  await files.canvas.getByRole('button', { name: 'Export', exact: true }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true }).click();
  const file = test.info().outputPath('dashboard.html');
  await (await download).saveAs(file);

  const fromDisk = await browser.newPage({ offline: true, viewport: { width: 1280, height: 784 } });
  const faults: string[] = [];
  fromDisk.on('pageerror', ({ message }) => faults.push(message));
  fromDisk.on('request', (request) => /^http/.test(request.url()) && faults.push(request.url()));
  await fromDisk.goto(pathToFileURL(file).href);
  await expect(fromDisk.getByText('Total: 450')).toBeVisible();
  await fromDisk.getByRole('button', { name: 'Add April' }).click();
  await expect(fromDisk.getByText('Total: 700')).toBeVisible();
  // Once its chart is at rest, it looks as it did to the agent.
  const { screenshot } = resultIn(model.requests.at(-1)!);
  await expect
    .poll(async () => differenceOf('dashboard', screenshot!, await fromDisk.screenshot()))
    .toBeLessThan(0.002);
  expect(faults).toEqual([]);
  await fromDisk.close();
});
