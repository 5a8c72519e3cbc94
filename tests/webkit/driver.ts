/** As much of a WebDriver client as the probe needs. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';
import { findWebKitDriver } from '../../scripts/engines.js';
import type { Driver } from '../support/probe/driver';
import { startSite } from '../support/servers/app-server';

export async function withWebKit(use: (driver: Driver) => Promise<void>) {
  const { url, stop: freePort } = await startSite();
  await freePort();
  const [command, ...args] = findWebKitDriver()!;
  // In a group of its own, so that the display and the browser end with it.
  const child = spawn(command, [...args, `--port=${new URL(url).port}`], {
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, GIO_USE_PROXY_RESOLVER: 'dummy', WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
  });
  const ended = once(child, 'exit');

  async function post(path: string, body: object) {
    const response = await fetch(url + path, { method: 'POST', body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  try {
    await expect(() => fetch(`${url}status`)).toPass({ timeout: 30_000, intervals: [100] });
    const session = `session/${(await post('session', { capabilities: {} })).sessionId}`;
    await use({
      async openTab(address) {
        // A new tab would stay hidden, and the tree of files draws no rows there.
        const { handle } = await post(`${session}/window/new`, { type: 'window' });
        await post(`${session}/window`, { handle });
        await post(`${session}/window/rect`, { width: 1280, height: 900 });
        await post(`${session}/url`, { url: address });
      },
      evaluate: (script, argument) =>
        post(`${session}/execute/sync`, { script: `return (${script})(...arguments)`, args: [argument] }),
    });
  } finally {
    process.kill(-child.pid!);
    await ended;
  }
}
