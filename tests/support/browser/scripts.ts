/** Help for browser tests that run scripts. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { BrowserContext } from '@playwright/test';
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { PYTEST_WHEELS, WHEEL_FOLDER } from '../../../scripts/wheels.js';
import { lastText, type ModelServer } from '../servers/model-server';
import { expect, test as base, type Easel } from './easel';

/** A cold start of Python on a busy machine. */
export const START = { timeout: 60_000 };

interface Listener {
  url: string;
  host: string;
  /** Bodies by path. Any other path is not found. Only /private refuses web pages. */
  files: Map<string, string | Uint8Array>;
  /** Where paths redirect to. */
  redirects: Map<string, string>;
  /** Each request, as its path and origin. */
  heard: string[];
  connections: number;
}

async function withListener(use: (listener: Listener) => Promise<void>) {
  const server = createServer(({ url = '', headers }, response) => {
    listener.heard.push(`${url} from ${headers.origin}`);
    const [body, location] = [listener.files.get(url), listener.redirects.get(url)];
    const cors = url === '/private' ? {} : { 'access-control-allow-origin': '*' };
    if (location) response.writeHead(307, { ...cors, location }).end();
    else response.writeHead(body ? 200 : 404, cors).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const listener: Listener = {
    url: `http://${host}`,
    host,
    files: new Map(),
    redirects: new Map(),
    heard: [],
    connections: 0,
  };
  server.on('connection', () => listener.connections++);
  await use(listener);
  server.close().closeAllConnections();
}

export const test = base.extend<{ listener: Listener; otherListener: Listener }>({
  listener: ({}, use) => withListener(use),
  otherListener: ({}, use) => withListener(use),
});

export async function writeAndRun(easel: Easel, code: string) {
  await easel.editor.click();
  await easel.page.keyboard.press('ControlOrMeta+a');
  await easel.page.keyboard.insertText(code);
  await easel.page.keyboard.press('ControlOrMeta+Enter');
}

/** Has the agent make these calls, and then rest. Resolves with what the model is told of the last. */
export async function callTools(
  easel: Easel,
  model: ModelServer,
  ...toolCalls: { name: string; arguments: object }[]
) {
  let told: string | undefined;
  model.reply({ toolCalls }, (request) => {
    told = lastText(request);
    return 'Done.';
  });
  await easel.send('Go on.');
  await expect.poll(() => told, START).toBeDefined();
  await easel.idle();
  return told!;
}

export function openCanvas(filename: string, content: string) {
  const language = filename.endsWith('.py') ? 'python' : 'bash';
  return { name: 'open_canvas', arguments: { filename, language, content } };
}

export function runPython(code: string, options = {}) {
  return { name: 'run_code', arguments: { language: 'python', code, ...options } };
}

export function runBash(code: string, options = {}) {
  return runPython(code, { language: 'bash', ...options });
}

/** Makes one-module wheels, serves them, and adds them to the app's list of packages. */
export async function publishWheels(
  context: BrowserContext,
  listener: Listener,
  modules: Record<string, { code: string; depends?: string[] }>,
) {
  const packages: Record<string, object> = {};
  for (const [name, { code, depends = [] }] of Object.entries(modules)) {
    const zip = new ZipWriter(new Uint8ArrayWriter());
    await zip.add(`${name}.py`, new TextReader(code));
    await zip.add(`${name}-1.dist-info/METADATA`, new TextReader(`Name: ${name}\nVersion: 1\n`));
    const wheel = await zip.close();
    const file_name = `${name}-1-py3-none-any.whl`;
    const sha256 = createHash('sha256').update(wheel).digest('hex');
    listener.files.set(`/${file_name}`, wheel);
    packages[name] = {
      name,
      version: '1',
      file_name,
      sha256,
      depends,
      imports: [name],
      install_dir: 'site',
      package_type: 'package',
    };
  }
  await context.route('**/pyodide-lock.*.json', async (route) => {
    const lock = await (await route.fetch()).json();
    await route.fulfill({ json: { ...lock, packages: { ...lock.packages, ...packages } } });
  });
}

export async function setPackageAddress(easel: Easel, address: string) {
  const { page } = easel;
  await page.goto('./#/settings/code');
  // In Firefox, `fill` leads to no change event.
  await page.getByLabel('Package address').pressSequentially(address);
  await page.keyboard.press('Tab');
  await easel.saved();
  await page.reload();
  await expect(page.getByLabel('Package address')).toHaveValue(address);
  await page.goto('./#/');
}

/** Makes the listener the package address, with the real wheels of pytest. */
export async function servePytest(easel: Easel, listener: Listener) {
  await easel.page.context().route('**/pyodide-lock.*.json', async (route) => {
    const lock = await (await route.fetch()).json();
    for (const [name, file_name] of Object.entries(PYTEST_WHEELS)) {
      const wheel = readFileSync(join(WHEEL_FOLDER, file_name));
      listener.files.set(`/${file_name}`, wheel);
      const depends = lock.packages[name].depends.filter((other: string) => other in PYTEST_WHEELS);
      const sha256 = createHash('sha256').update(wheel).digest('hex');
      Object.assign(lock.packages[name], { file_name, sha256, depends });
    }
    await route.fulfill({ json: lock });
  });
  await setPackageAddress(easel, listener.url);
}
