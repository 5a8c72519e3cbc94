import { filesDrawer } from '../../../../tests/support/browser/files';
import { click, expect, test } from '../../../../tests/support/browser/page-check';
import { callTools } from '../../../../tests/support/browser/scripts';

// Frames then run on the app's own thread, as they do on phones.
test.use({
  launchOptions: async ({ launchOptions, browserName }, use) => {
    const flags = ['--disable-site-isolation-trials', '--disable-features=IsolateSandboxedIframes'];
    await use(
      browserName === 'chromium'
        ? { ...launchOptions, args: [...launchOptions.args!, ...flags] }
        : launchOptions,
    );
  },
});

test('an endless loop ends with its line, and harms neither the preview, Python nor the next check', async ({
  agent,
  easel,
  model,
  page,
  browserName,
}) => {
  const python = (code: string) =>
    callTools(easel, model, { name: 'run_code', arguments: { language: 'python', code } });
  await agent.write({
    'count.html': '<button onclick="this.textContent++">0</button>',
    'stuck.html':
      '<button id="go">Go</button>\n<script>\ngo.onclick = () => {\n  while (true) {}\n};\n</script>',
  });
  await python('kept = 42');
  const files = filesDrawer(page);
  await files.open();
  await files.view('count.html');
  if (browserName !== 'chromium') await easel.button('Allow network').click();
  else await easel.button('Run page').click();
  const counter = files.canvas
    .getByTitle('Preview of count.html')
    .contentFrame()
    .locator('iframe')
    .contentFrame()
    .getByRole('button');
  await counter.click();

  expect((await agent.check('stuck.html', [click('Go')])).text).toMatch(/stuck\.html:4: .*endless loop/);

  await counter.click();
  await expect(counter).toHaveText('2');
  expect((await agent.check('count.html', [click('0')])).text).toContain('[button "1"]');
  expect(await python('print(kept)')).toContain('42');
});
