/** llama.cpp's web UI, as `llama-server` serves it when given no model. Written against build 9222. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { expect, type Page } from '@playwright/test';

const COMMAND = process.env.LLAMA_SERVER || 'llama-server';

export const SIDEBAR_ITEM = '[data-sidebar="menu-item"] button';
export const REPLY = '[aria-label="Assistant message with actions"]';

/** Undefined when the program is not there. */
export function llamaVersion() {
  const { status, stderr } = spawnSync(COMMAND, ['--version'], { encoding: 'utf8' });
  return status === 0 ? (/version: (.*)/.exec(stderr)?.[1] ?? 'unknown') : undefined;
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** `cache` is a new folder, so that the server finds none of the user's models to load. */
export async function startLlamaServer(cache: string) {
  mkdirSync(cache, { recursive: true });
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const server = spawn(COMMAND, ['--host', '127.0.0.1', '--port', String(port), '--offline'], {
    env: { ...process.env, LLAMA_CACHE: cache, HF_HUB_CACHE: cache },
    stdio: 'ignore',
  });
  const stop = () => void server.kill();
  await expect(async () => expect((await fetch(`${url}health`)).ok).toBe(true))
    .toPass({ timeout: 30_000 })
    .catch((error) => {
      stop();
      throw error;
    });
  return { url, stop };
}

/** Stores one conversation, of the user's and the agent's messages in turn, and has the sidebar stay open. */
export async function seedLlamaUi(page: Page, url: string, texts: string[]) {
  await page.goto(url);
  await page.locator('textarea').waitFor();
  await page.evaluate(async (texts) => {
    localStorage.setItem('LlamaUi.config', JSON.stringify({ alwaysShowSidebarOnDesktop: true }));
    const opening = indexedDB.open('LlamaUi');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const write = opening.result.transaction(['conversations', 'messages'], 'readwrite');
    const time = Date.now();
    // The first message is an unseen root.
    for (const [at, content] of ['', ...texts].entries()) {
      write.objectStore('messages').put({
        id: `m${at}`,
        convId: 'seed',
        type: at === 0 ? 'root' : 'text',
        role: at === 0 ? 'system' : at % 2 ? 'user' : 'assistant',
        content,
        toolCalls: '',
        timestamp: time - texts.length + at,
        parent: at === 0 ? null : `m${at - 1}`,
        children: at < texts.length ? [`m${at + 1}`] : [],
      });
    }
    write
      .objectStore('conversations')
      .put({ id: 'seed', name: 'Seeded', lastModified: time, currNode: `m${texts.length}` });
    await new Promise((resolve) => (write.oncomplete = resolve));
    opening.result.close();
  }, texts);
}
