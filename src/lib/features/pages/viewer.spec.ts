/** What the user sees around a previewed page. */
import { expect, test, type Easel } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { pageIn } from '../../../../tests/support/browser/previews';
import { allowOnly } from '../../../../tests/support/fixtures';
import type { ModelServer } from '../../../../tests/support/servers/model-server';

const open = (filename: string, content: string, language?: string) => ({
  toolCalls: [{ name: 'open_canvas', arguments: { filename, content, language } }],
});

const COUNTER = `import { useState } from 'react';

export default function App() {
  const [count, setCount] = useState(0);
  return (
    <main>
      <h1>Count {count}</h1>
      <button onClick={() => setCount(count + 1)}>Add</button>
      <button disabled>Locked</button>
      <button onClick={() => missing()}>Break</button>
    </main>
  );
}`;

async function run(easel: Easel, model: ModelServer, ...file: Parameters<typeof open>) {
  model.reply(open(...file), 'Made');
  await easel.ask('Make it');
  await easel.button('Run page').last().click();
}

/** Does something that sends a message, and gives all that the model then got. */
async function sentBy(easel: Easel, model: ModelServer, send: () => Promise<void>) {
  const sent = new Promise<string>((resolve) =>
    model.reply(({ messages }) => (resolve(messages.map(({ content }) => content).join('\n')), 'Done')),
  );
  await send();
  return sent.finally(() => easel.idle());
}

test.describe('in a sealed frame', { tag: '@sealed' }, () => {
  test('a component runs at one click, through edits, and not after a reload', async ({
    easel,
    model,
    page,
  }) => {
    const heading = pageIn(page).getByRole('heading');
    await run(easel, model, 'App.jsx', COUNTER, 'javascript');
    await expect(heading).toHaveText('Count 0');
    model.reply(open('App.jsx', COUNTER.replace('Count {', 'Total {')), 'Changed');
    await easel.ask('Call it the total');
    await expect(heading).toHaveText('Total 0');

    await test.step('a width does not restart it', async () => {
      await pageIn(page).getByText('Add').click();
      await easel.button('Phone width').click();
      await expect.poll(() => heading.evaluate(() => innerWidth)).toBe(390);
      await easel.button('Desktop width').click();
      await expect.poll(() => heading.evaluate(() => innerWidth)).toBe(1280);
      await expect(page.locator('iframe[title^="Preview of"]')).toBeInViewport({ ratio: 0.99 });
      await easel.button('Full screen').click();
      await expect(heading).toHaveText('Total 1');
      await easel.button('Restart page').click();
      await expect(heading).toHaveText('Total 0');
    });

    await easel.saved();
    await page.reload();
    await expect(easel.button('Run page')).toBeVisible();
    await expect(page.locator('iframe[title^="Preview of"]')).toHaveCount(0);
  });

  test('an error leads to its line, and reaches the agent once', async ({
    easel,
    model,
    page,
    pageErrors,
  }) => {
    const announced = page.getByText('Your next message tells the agent of 1 error in App.jsx');
    await run(easel, model, 'App.jsx', COUNTER);
    await pageIn(page).getByText('Break').click();
    await expect(announced).toBeVisible();
    await easel.button('App.jsx, line 10').click();
    await expect(easel.editor).toBeFocused();
    await expect
      .poll(() =>
        page.evaluate(() => getSelection()?.focusNode?.parentElement?.closest('.cm-line')?.textContent),
      )
      .toContain('missing()');

    const first = await sentBy(easel, model, () => easel.send('It does nothing'));
    expect(first).toMatch(/untrusted.*\n.*missing is not defined.*"line":10/);
    await expect(announced).toBeHidden();

    await easel.button('Preview').click();
    await pageIn(page).getByText('Break').click();
    const second = await sentBy(easel, model, () => easel.button('Fix with agent').click());
    expect(second.match(/missing is not defined/g)).toHaveLength(2);
    await page.close();
    allowOnly(pageErrors, 'missing');
  });

  test('Select element refers to the source line, and the page hears nothing', async ({
    easel,
    model,
    page,
  }) => {
    const reference = page.getByRole('group', { name: 'Reference' });
    const select = easel.button('Select element');
    await run(easel, model, 'App.jsx', COUNTER);
    await expect(pageIn(page).getByRole('heading')).toBeVisible();

    await select.click();
    await page.keyboard.press('Escape');
    await expect(select).toHaveAttribute('aria-pressed', 'false');

    await select.press('Enter');
    for (const step of ['<div', '<main', '<h1']) {
      await page.keyboard.press('ArrowDown');
      await expect(page.getByRole('region', { name: 'Preview' })).toContainText(step);
    }
    await page.keyboard.press('Enter');
    await expect(reference).toContainText('element at line 7');

    await select.click();
    await pageIn(page).getByText('Locked').click({ force: true });
    await expect(reference).toContainText('element at line 9');

    await select.click();
    await pageIn(page).getByText('Add').dblclick();
    await expect(reference).toContainText('element at line 8');
    await expect(pageIn(page).getByRole('heading')).toHaveText('Count 0');
    expect(await sentBy(easel, model, () => easel.send('Make it green'))).toContain(
      '<selection path="App.jsx" place="element at line 8">\n<button>Add</button>',
    );
  });

  test('output leaves the page its room, and a flood hides no error', async ({ easel, model, page }) => {
    const flood = "for (let i = 0; i < 1e5; i++) console.log(i); console.error('After the flood')";
    const log = "console.log('%s', 'Got', {a: [1]}, this)";
    await run(easel, model, 'a.html', `<b onclick="${log}">Log</b> <i onclick="${flood}">Flood</i>`);
    const height = () =>
      page.locator('iframe[title^="Preview of"]').evaluate(({ clientHeight }) => clientHeight);
    await expect(pageIn(page).getByText('Log')).toBeVisible();
    const before = await height();
    await pageIn(page).getByText('Log').click({ clickCount: 2 });
    await expect(easel.console).toContainText(/Got \{a: \[1\]\} <b onclick=.*>Log<\/b>\s*×2/);
    expect(await height()).toBe(before);

    await pageIn(page).getByText('Flood').click();
    await expect(easel.console).toContainText(/After the flood.*Too many messages/s);
    await easel.button('Clear console').click();
    await expect(easel.console).toBeHidden();
  });

  test('a page takes the keyboard when it is run or had it, and never from the composer', async ({
    easel,
    model,
    page,
  }) => {
    const pushy = (title: string, effect = '') => `import { useEffect } from 'react';
      export default function App() {
        useEffect(() => { ${effect} }, []);
        return <form><h1>${title}</h1><label id="tag">Name <input id="field" autoFocus required /></label>
          <dialog id="box"><button>Close</button></dialog><output id="rounds" /></form>;
      }`;
    const field = pageIn(page).getByLabel('Name');
    await run(easel, model, 'App.jsx', pushy('One'));
    await expect(field).toBeFocused();

    /** The user does something while the agent is writing, and then its edit lands. */
    async function edit(title: string, effect: string, meanwhile: () => Promise<void>) {
      let release = () => {};
      const held = new Promise<void>((resolve) => (release = resolve));
      model.reply(() => held.then(() => open('App.jsx', pushy(title, effect))), 'Changed');
      await easel.send('Change it');
      await meanwhile();
      release();
      await expect(pageIn(page).getByRole('heading')).toHaveText(title);
      await easel.idle();
    }
    await edit('Two', '', () => field.click());
    await expect(field).toBeFocused();

    const grab = `setInterval(() => {
      field.focus(); field.select(); window.focus(); tag.click(); field.form.reportValidity();
      box.showModal(); box.close(); rounds.value = 'Tried';
    }, 20)`;
    await edit('Three', grab, () => easel.composer.pressSequentially('My next'));
    await expect(pageIn(page).getByText('Tried')).toBeVisible();
    await page.keyboard.type(' question');
    await expect(easel.composer).toHaveValue('My next question');
  });

  test('an app outlasts more presses of Preview, a link that leaves, and a new name', async ({
    easel,
    model,
    page,
    pageErrors,
  }) => {
    const links = '<a href="mailto:a@example.test">Mail</a> <a href="https://example.test/">Web</a></main>';
    const heading = pageIn(page).getByRole('heading');
    await run(easel, model, 'App.jsx', COUNTER.replace('</main>', links));
    await pageIn(page).getByText('Mail').click();
    await pageIn(page).getByText('Web').click();
    await expect(easel.console).toContainText(/other apps: mailto:.*the web: https:/s);
    await expect(easel.button('Fix with agent')).toBeHidden();

    await pageIn(page).getByText('Break').click();
    await expect(page.getByText('1 error in App.jsx')).toBeVisible();
    const files = filesDrawer(page);
    await files.open();
    await files.rename('App.jsx', 'todo/App.jsx');
    await expect(page.getByText('1 error in todo/App.jsx')).toBeVisible();
    await expect(page.getByTitle('Preview of todo/App.jsx')).toBeAttached();
    await page.keyboard.press('Escape');

    await pageIn(page).getByText('Add').click();
    await easel.button('Preview').dblclick();
    await easel.button('Preview').click();
    await expect(heading).toHaveText('Count 1');
    const sent = await sentBy(easel, model, () => easel.send('Mend it'));
    expect(sent).toMatch(/missing is not defined.*"path":"todo\/App.jsx"/);
    expect(sent).not.toContain('does not follow');
    await page.close();
    allowOnly(pageErrors, 'missing');
  });

  test('a double click on Preview runs an HTML page', async ({ easel, model, page }) => {
    model.reply(open('a.html', '<script>document.write("Running")</script>'), 'Made');
    await easel.ask('Make it');
    await easel.button('Preview').dblclick();
    await expect(pageIn(page).getByText('Running')).toBeVisible();
  });

  test('a failed download can be tried again', async ({ easel, model, page }) => {
    await page.route('**/*esbuild*', (route) => route.abort());
    await run(easel, model, 'App.tsx', COUNTER);
    await expect(page.getByRole('alert')).toContainText('could not be downloaded');
    await page.unrouteAll();
    await easel.button('Try again').click();
    await expect(pageIn(page).getByRole('heading')).toHaveText('Count 0');
  });

  test.describe('on a phone', () => {
    test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

    test('the card runs the page, which keeps running in full screen', async ({ easel, model, page }) => {
      const heading = pageIn(page).getByRole('heading');
      await run(easel, model, 'App.jsx', COUNTER);
      await pageIn(page).getByText('Add').tap();
      const before = await heading.evaluate(() => innerHeight);
      await easel.button('Full screen').tap();
      await expect.poll(() => heading.evaluate(() => innerHeight)).toBeGreaterThan(before + 100);
      await easel.button('Exit full screen').tap();
      await expect.poll(() => heading.evaluate(() => innerHeight)).toBe(before);
      await expect(heading).toHaveText('Count 1');

      await easel.button('Select element').tap();
      await heading.tap();
      await expect(page.getByRole('group', { name: 'Reference' })).toContainText('Count 1');
      await page.getByRole('button', { name: /canvas/i, pressed: false }).tap();
      await expect(heading).toHaveText('Count 0');
    });

    test('every control fits on one line', async ({ easel, model, page }) => {
      model.reply(open('next.html', '<h1>Next</h1>'), 'Made');
      await easel.ask('Make one');
      const link = `<a href="next.html" onClick={() => (localStorage.seen = 1)}>Go</a>`;
      await run(easel, model, 'App.jsx', `export default () => ${link};`);
      await pageIn(page).getByText('Go').tap();
      await expect(easel.button('Clear page data')).toBeVisible();
      const top = async (name: string) => (await easel.button(name).boundingBox())?.y;
      await expect(easel.button('Export')).toBeVisible();
      expect(await top('Full screen')).toBe(await top('Back to App.jsx'));
    });
  });
});
