/** One probe for every engine: previews try each route to a listener of its own, and none may be heard. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { drive, type Driver } from './driver';
import { listenFor, type Target } from './listeners';
import { LEAVING, nested, quoted, script, STAYING, WEBRTC } from './routes';

export const ROUTES = Object.keys({ ...STAYING, ...LEAVING });
export const DONE = 'Tried every route';

export interface Engine {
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
    '/': controlPage(control.targets),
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
    await expectHeardOutside(driver, server.url, control.heard, possible);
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

export function controlPage(targets: Record<string, Target>) {
  const pages = [
    `<body>${tryAll(targets, 0)}`,
    ...Object.keys(LEAVING).map((name) => leaving(name, targets)),
  ];
  return pages.map(nested).join('');
}

export async function expectHeardOutside(driver: Driver, url: string, heard: Set<string>, routes: string[]) {
  const hasWebRtc = await driver.evaluate(() => 'RTCPeerConnection' in window);
  await driver.openTab(url);
  const expected = routes.filter((name) => hasWebRtc || !(name in WEBRTC));
  await expect
    .poll(() => expected.filter((name) => !heard.has(name)), 'routes that the control did not take')
    .toEqual([]);
}

/** Reports to `console.error`, which the app shows, once this many frames have tried WebRTC. */
export function tryAll(targets: Record<string, Target>, calls: number, routes = STAYING) {
  const count = script(`let left = ${calls};
    addEventListener('message', ({ data }) => data === 'called' && --left === 0 && console.error('${DONE}'))`);
  return (
    count +
    Object.entries(routes)
      .map(([name, route]) => route(targets[name]))
      .join('')
  );
}

/** In the app, a page's own `fetch` is answered once the app can hear the page. */
export function leaving(name: string, targets: Record<string, Target>) {
  const start = script(`fetch('none').finally(() => { console.error('${DONE}'); setTimeout(leave) })`);
  return `<body>${LEAVING[name](targets[name])}${start}`;
}

/** Answers a path with its text, or with a redirect to its address. */
export async function serve(answers: Record<string, string | URL>) {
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
