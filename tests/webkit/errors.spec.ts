import { test } from '@playwright/test';
import { drive } from '../support/probe/driver';
import { startSite } from '../support/servers/app-server';
import { withWebKit } from './driver';

/** WebKit imports a page's modules from data addresses, so it names them differently in a stack trace. */
test('an error gives the line of its source', async () => {
  const site = await startSite();
  await withWebKit(async (driver) => {
    const app = drive(driver);
    await driver.openTab(site.url);
    await app.upload({
      'render.tsx':
        'type Rows = [];\n\nexport default ({ rows }) => (\n  <ul>\n    {rows.map(String)}\n  </ul>\n);',
      'icon.jsx': "\nimport { Moonbeam } from 'lucide-react';\nexport default () => <Moonbeam />;",
      'inline.html': '<h1>Title</h1>\n<script defer>\nmissing();\n</script>',
    });
    for (const [path, line] of Object.entries({ 'render.tsx': 5, 'icon.jsx': 2, 'inline.html': 3 })) {
      await app.view(path);
      if (path.endsWith('x')) await app.press('Run page');
      await app.press('Allow network');
      await app.sees(`${path}, line ${line}`);
    }
  }).finally(site.stop);
});
