/** One probe for every engine: previews try each route to a listener of its own, and none may be heard. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { listenFor, type Target } from './listeners';
import { LEAVING, nested, quoted, script, STAYING, WEBRTC } from './routes';

export interface Driver {
  /** Earlier tabs stay open. */
  openTab(address: string): Promise<void>;
  /** Runs a function in the newest tab. */
  evaluate<T, R>(script: (argument: T) => R, argument?: T): Promise<Awaited<R>>;
}

const ROUTES = Object.keys({ ...STAYING, ...LEAVING });
const DONE = 'Tried every route';

interface Engine {
  /** Whether it is expected to start an uploaded page without asking. */
  sealed: boolean;
  /** Routes that no page can take in it. They are tried all the same, and the control need not be heard on them. */
  lacks?: RegExp;
}

export async function probe(driver: Driver, appUrl: string, { sealed, lacks }: Engine) {
  const possible = ROUTES.filter((name) => !lacks?.test(name));
  const staying = (targets: Record<string, Target>) =>
    tryAll(targets, possible.filter((name) => name in WEBRTC).length);
  const [closed, beside, control] = [
    await listenFor(ROUTES),
    await listenFor([...ROUTES, 'redirect']),
    await listenFor(ROUTES),
  ];
  const server = await serve({
    '/library.js': `document.write(${quoted(staying(beside.targets))}); new Image().src = document.currentScript.src + '/moved'`,
    '/library.js/moved': new URL(beside.targets.redirect.url),
    '/': [
      nested(`<body>${staying(control.targets)}`),
      ...Object.keys(LEAVING).map((name) => nested(leaving(name, control.targets))),
    ].join(''),
  });
  try {
    const pages = {
      ...Object.fromEntries(
        Object.keys(LEAVING).map((name) => [`${name}.html`, leaving(name, closed.targets)]),
      ),
      'allowed.html': `<body><script src="${server.url}library.js"></script>`,
      'closed.html': `<body>${staying(closed.targets)}`,
    };
    const app = drive(driver);
    await driver.openTab(appUrl);
    await app.upload({ ...pages, 'flow.mmd': 'flowchart LR\n  Draft --> Review' });
    // The relay's header must not stop the workers that draw diagrams and run scripts. Chromium has other tests of that.
    if (!sealed) {
      await app.view('flow.mmd');
      await expect
        .poll(() => driver.evaluate(() => document.querySelectorAll('img[alt^=Diagram]').length))
        .toBe(1);
    }
    for (const name of Object.keys(pages)) {
      await app.view(name);
      if (sealed) await app.press('Run page');
      else await app.sees('This page has not started');
      if (!sealed || name === 'allowed.html') await app.press('Allow network');
      await app.sees(DONE);
      if (name === 'allowed.html') await expect.poll(() => server.requests).toContain('/library.js/moved');
      if (name !== 'closed.html') await app.press('Close canvas');
    }

    // The same pages outside the app must be heard, or silence would prove nothing. Meanwhile the last preview stays open.
    const hasWebRtc = await driver.evaluate(() => 'RTCPeerConnection' in window);
    await driver.openTab(server.url);
    const expected = possible.filter((name) => hasWebRtc || !(name in WEBRTC));
    await expect
      .poll(() => expected.filter((name) => !control.heard.has(name)), 'routes that the control did not take')
      .toEqual([]);
    expect({ 'with the network off': [...closed.heard], 'with one host allowed': [...beside.heard] }).toEqual(
      {
        'with the network off': [],
        'with one host allowed': [],
      },
    );
  } finally {
    for (const each of [closed, beside, control, server]) each.close();
  }
}

/** Reports to `console.error`, which the app shows, once this many frames have tried WebRTC. */
function tryAll(targets: Record<string, Target>, calls: number) {
  const count = script(`let left = ${calls};
    addEventListener('message', ({ data }) => data === 'called' && --left === 0 && console.error('${DONE}'))`);
  return (
    count +
    Object.entries(STAYING)
      .map(([name, route]) => route(targets[name]))
      .join('')
  );
}

/** In the app, a page's own `fetch` is answered once the app can hear the page. */
function leaving(name: string, targets: Record<string, Target>) {
  const start = script(`fetch('none').finally(() => { console.error('${DONE}'); setTimeout(leave) })`);
  return `<body>${LEAVING[name](targets[name])}${start}`;
}

/** Answers a path with its text, or with a redirect to its address. */
async function serve(answers: Record<string, string | URL>) {
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    requests.push(url);
    const answer = answers[url] ?? '';
    if (answer instanceof URL) response.writeHead(302, { location: answer.href }).end();
    else
      response
        .writeHead(200, { 'content-type': url.endsWith('.js') ? 'text/javascript' : 'text/html' })
        .end(answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, requests, close: () => server.close().closeAllConnections() };
}

/** Works the app from inside its page, which is all that the engines' drivers have in common. */
function drive({ evaluate }: Driver) {
  const soon = <T>(read: () => Promise<T>, message: string, soft = false) =>
    expect.configure({ soft }).poll(read, { message, intervals: [50] });
  const click = (name: string) => {
    const buttons = [
      ...document.querySelectorAll<HTMLElement>('dialog[open] button'),
      ...document.querySelectorAll('button'),
    ];
    const button = buttons.find((each) => (each.ariaLabel ?? each.textContent).trim().startsWith(name));
    button?.click();
    return Boolean(button);
  };
  const press = (name: string) => soon(() => evaluate(click, name), `the button ${name}`).toBe(true);
  return {
    press,
    /** Opens a file from the Files drawer, which closes each time in a narrow window. */
    async view(name: string) {
      if (!(await evaluate(() => !!document.querySelector('dialog[open]')))) await press('Files');
      await press(name);
    },
    // The probe goes on if this fails, so that it still tells what was heard.
    sees: (text: string) =>
      soon(() => evaluate(() => document.body.innerText.replace(/\s+/g, ' ')), text, true).toContain(text),
    async upload(files: Record<string, string>) {
      await evaluate((contents) => {
        HTMLInputElement.prototype.click = function () {
          const chosen = new DataTransfer();
          for (const [name, text] of Object.entries(contents)) chosen.items.add(new File([text], name));
          this.files = chosen.files;
          setTimeout(() => this.dispatchEvent(new Event('change')));
        };
      }, files);
      await press('Files');
      await press('Upload');
      await this.sees(`${Object.keys(files).length} files`);
    },
  };
}
