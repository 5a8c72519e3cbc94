import { expect, test } from '@playwright/test';
import { drive } from '../support/probe/driver';
import { startSite } from '../support/servers/app-server';
import { withWebKit } from './driver';

/** Other browsers give Python and Node the workspace as a blob, which WebKit cannot read in an opaque origin. */
test('each language reads the workspace', async () => {
  test.setTimeout(90_000);
  const site = await startSite();
  await withWebKit(async (driver) => {
    const app = drive(driver);
    await driver.openTab(site.url);
    await app.upload({
      'a.txt': 'apple ',
      'b.txt': 'berry ',
      'c.txt': 'cherry ',
      'main.sh': `cat a.txt
python3 -c 'print(open("b.txt").read(), end="")'
node -p 'require("fs").readFileSync("c.txt", "utf8")'`,
    });
    await app.view('main.sh');
    await app.press('Run');
    const text = () => driver.evaluate(() => document.body.innerText);
    await expect.poll(text, { timeout: 45_000 }).toContain('Exit status');
    expect(await text()).toContain('apple berry cherry');
  }).finally(site.stop);
});
