import { filesDrawer, frameTitled } from '../../../../tests/support/browser/files';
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
});
