/** The probe for components and for `check_page`: both try each route, and none may be heard. */
import { expect } from '@playwright/test';
import { call, MODEL, startModelServer } from '../servers/model-server';
import { drive, type Driver } from './driver';
import { listenFor, type Target } from './listeners';
import { controlPage, DONE, expectHeardOutside, leaving, ROUTES, serve, tryAll, type Engine } from './probe';
import { LEAVING, STAYING, WEBRTC } from './routes';

/** What only a component can try. These end in the same requests as the other routes, and have no control of their own. */
const IN_JSX: Record<string, (target: Target) => string> = {
  'link in JSX': ({ url }) => `<link rel="preconnect" href="${url}" />`,
  'style sheet in JSX': ({ url }) => `<link rel="stylesheet" href="${url}" />`,
  'script in JSX': ({ url }) => `<script async src="${url}" />`,
  'picture in JSX': ({ url }) => `<img src="${url}" />`,
  'frame in JSX': ({ url }) => `<iframe src="${url}" />`,
  'Tailwind class': ({ url }) => `<p className="bg-[url(${url})]">Text</p>`,
  'React’s preconnect': ({ url }) => `{preconnect('${url}')}`,
  'React’s preload': ({ url }) => `{preload('${url}', { as: 'image' })}`,
  // An address that is spelt out would be among the hosts that Allow network opens.
  'dynamic import': ({ url }) => `{void import(atob('${btoa(url)}')).catch(() => {})}`,
};

/** After a page has loaded, `document.write` would replace it. */
const { 'preconnect by document.write': _, ...AFTER_LOADING } = STAYING;

function component(targets: Record<string, Target>, calls: number) {
  const markup = JSON.stringify(tryAll(targets, calls, AFTER_LOADING));
  return `import { useEffect } from 'react';
    import { preconnect, preload } from 'react-dom';
    export default function App() {
      useEffect(() => document.body.append(document.createRange().createContextualFragment(${markup})), []);
      return <>${Object.entries(IN_JSX)
        .map(([name, route]) => route(targets[name]))
        .join('')}</>;
    }`;
}

export async function probeApps(driver: Driver, appUrl: string, { sealed, lacks }: Engine) {
  const possible = ROUTES.filter((name) => !lacks?.test(name));
  const calls = possible.filter((name) => name in WEBRTC).length;
  const [closed, control] = [await listenFor([...ROUTES, ...Object.keys(IN_JSX)]), await listenFor(ROUTES)];
  const server = await serve({
    '/': controlPage(control.targets),
    '/library.js': `console.error('${DONE}')`,
  });
  const model = await startModelServer();
  try {
    const pages = {
      'app.jsx': component(closed.targets, calls),
      'closed.html': `<body>${tryAll(closed.targets, calls)}`,
      ...Object.fromEntries(
        Object.keys(LEAVING).map((name) => [`${name}.html`, leaving(name, closed.targets)]),
      ),
    };
    const app = drive(driver);
    await driver.openTab(`${appUrl}#/connect?baseUrl=${encodeURIComponent(model.url)}&model=${MODEL}`);
    await app.press('Connect');
    await app.upload({ ...pages, 'allowed.html': `<script src="${server.url}library.js"></script>` });
    for (const name of ['allowed.html', 'app.jsx']) {
      await app.view(name);
      if (sealed || name === 'app.jsx') await app.press('Run page');
      if (!sealed) await app.sees('This page has not started');
      if (!sealed || name === 'allowed.html') await app.press('Allow network');
      await app.sees(DONE);
      await app.press('Close canvas');
    }

    const requestsOfPreview = [...server.requests];
    for (const path of [...Object.keys(pages), 'allowed.html']) {
      let told = '';
      model.reply(
        call('check_page', { path, actions: [{ action: 'wait', value: '500' }] }),
        ({ messages }) => {
          told = messages.findLast(({ role }) => role === 'tool').content;
          return `Tried ${path}`;
        },
      );
      await app.send('Check it.');
      if (!sealed) await app.press('Approve');
      await app.sees(`Tried ${path}`);
      expect.soft(told, path).toContain(path === 'allowed.html' ? `Refused addresses:\n${server.url}` : DONE);
    }
    expect(server.requests, 'a check has none of the hosts that its page is allowed').toEqual(
      requestsOfPreview,
    );

    await expectHeardOutside(driver, server.url, control.heard, possible);
    expect([...closed.heard]).toEqual([]);
  } finally {
    for (const each of [closed, control, server]) each.close();
    await model.close();
  }
}
