import { randomBytes } from 'node:crypto';
import { Easel } from '../support/browser/easel';
import { filesDrawer, privateDisk } from '../support/browser/files';
import { expect, test } from '../support/browser/tour';
import { allowOnly } from '../support/fixtures';
import { call } from '../support/servers/model-server';

test('folders, previews and checks', async ({ page, pageErrors, tour }) => {
  const easel = new Easel(page);
  const files = filesDrawer(page);
  const disk = await privateDisk(page);
  const openInCanvas = async (path: string) => {
    await files.open();
    await files.choose(path, 'Open in canvas');
  };
  await page.goto('./');
  await disk.write('notes.txt', 'On disk');
  await files.open();
  await files.upload({
    'notes.txt': 'In Easel',
    'index.html': '<h1>Garden</h1><script>missing()</script>',
    'flow.mmd': 'flowchart LR\n  Draft --> Review',
    'wipe.sh': 'rm -rf /workspace',
    'app.schema.json': '{"properties": {"port": {"type": "integer"}}}',
    'app.yaml': 'port: none',
  });
  await files.button('Link a folder').click();
  await tour.look('link-folder', easel.button('Link folder'));
  await easel.button('Link folder').click();
  await tour.look('folder-question', 'Keep both');
  await files.button('Keep both').click();
  await files.view('flow.mmd');
  await tour.look('diagram', page.getByAltText(/^Diagram/));
  await tour.toChat();

  await openInCanvas('index.html');
  await easel.button('Preview').click();
  await tour.look('page-preview', 'missing is not defined');
  await tour.toChat();
  await openInCanvas('wipe.sh');
  await easel.button('Run').click();
  await tour.look('scanner', 'Run anyway');
  await tour.toChat();
  await openInCanvas('app.yaml');
  await expect(easel.editor).toContainText('port');
  if (await easel.button('AI Actions').isVisible()) await easel.button('AI Actions').click();
  await page.getByText('Validate Against Schema').filter({ visible: true }).click();
  await page.getByRole('menuitem', { name: 'app.schema.json' }).click();
  await tour.look('validation', '1 problem');
  allowOnly(pageErrors, 'missing is not defined');
});

test('going back, and running out of room', async ({ model, page, site, tour }) => {
  const easel = new Easel(page);
  const devtools = await page.context().newCDPSession(page);
  const origin = new URL(site.url).origin;
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 300_000 });
  await easel.connect(model);
  await page.goto('./#/settings/models');
  await easel.button(/^Options for/).click();
  await page.getByRole('menuitem', { name: 'Add key' }).click();
  await tour.peek('key', 'API key');

  await page.goto('./#/');
  model.reply(call('open_canvas', { filename: 'list.txt', content: 'Eggs\n' }), 'Here it is.');
  await easel.ask('Start a shopping list');
  await easel.button('Regenerate').click();
  await tour.peek('undo-first', 'Keep changes');
  await easel.button('Show list.txt').click();
  await easel.editor.fill('Eggs\nFlour\n');
  await expect(page.getByText('Revision 2')).toBeAttached();
  await tour.toChat();
  await easel.saved();
  await page.reload();
  await tour.look('changed-files', 'Files changed since');
  await easel.button('Branch from here').last().click();
  await tour.look('branch', 'Branched from');

  model.reply({ text: 'Worth keeping', reasoning: [randomBytes(400_000).toString('base64')] });
  await easel.send('Think hard');
  await tour.look('storage-full', 'Storage is full');
  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await easel.saved();

  await page.goto(site.url.replace('127.0.0.1', 'easel.test'));
  await tour.look('insecure', 'needs HTTPS');
});
