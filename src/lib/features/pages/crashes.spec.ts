import { expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { openPage, pageIn, SEALED } from '../../../../tests/support/browser/previews';
import { callTools, runBash, test } from '../../../../tests/support/browser/scripts';
import { lastText } from '../../../../tests/support/servers/model-server';

test(
  'a page in an endless loop holds up no later preview, diagram or run',
  SEALED,
  async ({ easel, model, page }) => {
    const diagram = (node: string) => `\`\`\`mermaid\ngraph LR; A-->${node}\n\`\`\``;
    model.reply(diagram('B'));
    await easel.ask('Draw');
    await expect(page.getByAltText(/^Diagram/)).toBeVisible();

    const files = filesDrawer(page);
    await files.open();
    await files.upload({
      // The loop guard cannot see into a timer's text.
      'loop.html': '<script>top.postMessage("Looping", "*"); setTimeout("while (true) {}")</script>',
      'fine.html': '<h1>Fine</h1>',
    });
    const looping = page.evaluate(
      () =>
        new Promise((resolve) =>
          addEventListener('message', ({ data }) => data === 'Looping' && resolve(true)),
        ),
    );
    await files.view('loop.html');
    await files.canvas.getByRole('button', { name: 'Run page' }).click();
    await looping;
    await files.view('fine.html');
    await expect(pageIn(page).getByRole('heading')).toHaveText('Fine');
    await files.close();

    model.reply(diagram('C'));
    await easel.ask('Again');
    await expect(page.getByAltText(/^Diagram.*C/)).toBeVisible();
    expect(await callTools(easel, model, runBash('echo $((6 * 7))'))).toContain('42');
  },
);

test(
  'a page that brings down the sandbox ends a running script with the reason',
  SEALED,
  async ({ easel, model, page }) => {
    // Easel cannot see into this shadow tree, so its frame keeps WebRTC, and Chromium ends the process to stop it.
    const call =
      '<script>peer = new RTCPeerConnection(); peer.createDataChannel(1); peer.setLocalDescription()<\\/script>';
    const hidden = `<p><template shadowrootmode=closed><iframe srcdoc="${call}"></iframe></template>`;
    const html = `<button>Call</button><script>onclick = () => document.body.setHTMLUnsafe('${hidden}')</script>`;
    const told: string[] = [];
    const after = (reply) => (request) => (told.push(lastText(request)), reply);
    model.reply({ toolCalls: [openPage(html)] }, 'Made');
    await easel.ask('Make a page');
    await easel.button('Preview').click();
    model.reply(
      { toolCalls: [runBash('echo $((6 * 7))nd; sleep 100')] },
      after({ toolCalls: [runBash('echo again')] }),
      after('Done'),
    );
    await easel.send('Run it');
    await expect(page.getByText('42nd')).toBeVisible();
    // Playwright gives up a tab once one of its frames has crashed, so the rest is seen by the model.
    await pageIn(page)
      .getByRole('button')
      .click()
      .catch(() => {});
    await expect
      .poll(() => told)
      .toEqual([expect.stringContaining('The browser ended the sandbox'), expect.stringContaining('again')]);
  },
);
