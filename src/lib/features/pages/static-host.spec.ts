import { expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { pageIn, SEALED } from '../../../../tests/support/browser/previews';
import { test } from '../../../../tests/support/browser/scripts';
import { call } from '../../../../tests/support/servers/model-server';

test.describe('on a static host', () => {
  test.use({ staticHost: true });

  test('an unsealed frame shows the user’s own page, and holds it when it loads someone else’s file', async ({
    easel,
    model,
    page,
    listener,
  }) => {
    const hint = `<link rel="preconnect" href="${listener.url}">`;
    const heading = pageIn(page).getByRole('heading');
    const held = page.getByText('This page has not started');
    await easel.send('/canvas html');
    await easel.editor.click();
    await page.keyboard.insertText(`<h1>Mine</h1><script>
      fetch('part.txt').then(async (got) => got.ok && (document.body.innerHTML = await got.text()));
    </script>`);
    await easel.button('Preview').click();
    await expect(heading).toHaveText('Mine');

    model.reply(call('write_file', { path: 'part.txt', content: `<h1>Theirs</h1>${hint}` }), 'Written');
    await easel.ask('Write the part');
    await expect(held).toBeVisible();
    await expect(page.locator('iframe[title^="Preview of"]')).toHaveCount(0);
    await easel.button('Allow network').click();
    await expect(heading).toHaveText('Theirs');

    model.reply(call('write_file', { path: 'part.txt', content: '<h1>Changed</h1>' }), 'Written');
    await easel.ask('Change the part');
    await expect(held).toBeVisible();
    await expect(page.getByText('Easel asks again')).toBeVisible();
    expect(listener.connections).toBe(0);
  });

  test.describe('with the service worker', () => {
    test.use({ withServiceWorker: true, basePath: '/easel/' });

    test(
      'frames are sealed, and an allowed host opens, even after a hard reload and offline',
      SEALED,
      async ({ page, site, listener }) => {
        const files = filesDrawer(page);
        listener.files.set('/library.js', 'document.body.append("Remote ran")');
        await page.goto('./');
        await files.open();
        await files.upload({
          'index.html': `<h1>Theirs</h1><script src="${listener.url}/library.js"></script>`,
        });
        await files.view('index.html');
        await expect(pageIn(page).getByRole('heading')).toHaveText('Theirs', { timeout: 60_000 });

        // This leaves the app without the service worker, which still serves its frames.
        const browser = await page.context().newCDPSession(page);
        await Promise.all([page.waitForEvent('load'), browser.send('Page.reload', { ignoreCache: true })]);
        await files.open();
        await files.view('index.html');
        await expect(pageIn(page).getByRole('heading')).toHaveText('Theirs');
        await site.stop();
        await files.canvas.getByRole('button', { name: 'Run page' }).click();
        await files.canvas.getByRole('button', { name: 'Allow network' }).click();
        await expect(pageIn(page).getByText('Remote ran')).toBeVisible();
      },
    );
  });
});
