import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { until } from '$lib/base/signal';
import { stubCacheStorage } from '../../../tests/support/cache-storage';
import type { EngineManifest } from './cache';
import { ENGINES } from './table';
import { dropOlderEngines, updateEngines } from './updates';

vi.mock('./wllama-builds', () => ({ deviceEngineId: () => 'device-models' }));

const ID = 'device-models';
const manifestOf = (...names: string[]): EngineManifest => ({
  ...Object.fromEntries(Object.keys(ENGINES).map((id) => [id, { [`_app/${id}`]: 10 }])),
  [ID]: Object.fromEntries(names.map((name) => [`_app/${name}`, 10])),
});
const ONE = manifestOf('code-1', 'fonts');
const TWO = manifestOf('code-2', 'fonts');

let app: string;
let storage: ReturnType<typeof stubCacheStorage>;
let asked: string[];
/** How the host answers for `code-1`, where that is not with the file. */
let fault: ((response: ServerResponse) => void) | undefined;

const host = createServer(({ url = '' }, response) => {
  const name = url.slice(url.lastIndexOf('/') + 1);
  if (name === 'engines.json') return response.end(JSON.stringify(ONE));
  asked.push(name);
  return name === 'code-1' && fault ? fault(response) : response.end('0123456789');
});

/** A fresh copy of the page's module, as a tab of version one has. */
function openTab() {
  vi.resetModules();
  return import('./store');
}

const isStored = async (name: string) => (await caches.match(`${app}_app/${name}`)) !== undefined;
const stateOfEngine = async () => (await (await openTab()).listEngines()).find(({ id }) => id === ID)?.state;

beforeEach(async () => {
  await once(host.listen(0, '127.0.0.1'), 'listening');
  app = `http://127.0.0.1:${(host.address() as AddressInfo).port}/easel/`;
  [asked, fault, storage] = [[], undefined, stubCacheStorage()];
  vi.stubGlobal('navigator', {});
  vi.stubGlobal('document', {
    baseURI: `${app}#/`,
    querySelector: () => ({ content: `${app}engines.json` }),
  });
});

afterEach(() => {
  host.close().closeAllConnections();
  vi.unstubAllGlobals();
});

describe('first use', () => {
  test('downloads each file once, with progress for every caller', async () => {
    const { requireEngine } = await openTab();
    const shares: number[] = [];
    await Promise.all([requireEngine(ID), requireEngine(ID, (share) => shares.push(share))]);
    await (await openTab()).requireEngine(ID, (share) => shares.push(share));
    expect(asked.sort()).toEqual(['code-1', 'fonts']);
    expect(shares).toEqual([0, 0.5, 1]);
    expect(await stateOfEngine()).toBe('stored');
  });

  test.each<[string, typeof fault]>([
    ['no longer has the files', (response) => response.writeHead(404).end()],
    ['no longer has the files', (response) => response.setHeader('content-type', 'text/html').end('<html>')],
    ['answered with status 503', (response) => response.writeHead(503).end()],
    ['cannot be reached', (response) => response.destroy()],
    ['the connection broke off', (response) => response.write('01234', () => response.socket?.end())],
  ])('says “%s”, stores no wrong file, and resumes later', async (cause, answer) => {
    const { requireEngine } = await openTab();
    fault = answer;
    await expect(requireEngine(ID)).rejects.toThrow(cause);
    expect(await stateOfEngine()).toBe('partial');

    [fault, asked] = [undefined, []];
    await requireEngine(ID);
    expect(asked).toEqual(['code-1']);
  });

  test('can be cancelled', async () => {
    const { requireEngine, cancelDownload, engineDownloads } = await openTab();
    fault = (response) => response.write('01234');
    const outcome = requireEngine(ID).catch((error: Error) => error.message);
    await until(engineDownloads, (downloads) => downloads[ID]?.share === 0.75);
    await cancelDownload(ID);
    expect(await outcome).toContain('was cancelled');
    expect(await isStored('code-1')).toBe(false);
  });

  test('goes on from the network when storage is full, and keeps the cause for Settings', async () => {
    const { requireEngine, engineDownloads } = await openTab();
    storage.bytesPerEntry = 5;
    await requireEngine(ID);
    expect(engineDownloads.value[ID]?.error).toContain('Storage is full');
    expect(await stateOfEngine()).toBe('absent');
  });

  test.each([
    ['on an insecure origin', () => Reflect.deleteProperty(globalThis, 'caches')],
    ['on the development server', () => vi.stubGlobal('document', { querySelector: () => null })],
  ])('stores nothing %s', async (_, arrange) => {
    arrange();
    await (await openTab()).requireEngine(ID);
    expect(asked).toEqual([]);
  });
});

describe('an update', () => {
  test('fetches only the changed files of stored engines, and drops the old ones later', async () => {
    await (await openTab()).requireEngine(ID);
    asked = [];
    await updateEngines(TWO, app);
    expect(asked).toEqual(['code-2']);
    expect(await isStored('code-1')).toBe(true);

    await dropOlderEngines({}, `${app}other-copy/`);
    await dropOlderEngines(TWO, app);
    expect(await Promise.all(['code-1', 'code-2', 'fonts'].map(isStored))).toEqual([false, true, true]);
    await dropOlderEngines({}, app);
    expect(await caches.keys()).toEqual([]);
  });

  test('waits for an engine that cannot be downloaded, but not for one that has no room', async () => {
    await (await openTab()).requireEngine(ID);
    await dropOlderEngines(TWO, app);
    fault = (response) => response.writeHead(404).end();
    await expect(updateEngines(ONE, app)).rejects.toThrow('no longer has the files');

    [fault, storage.bytesPerEntry] = [undefined, 5];
    await updateEngines(ONE, app);
    expect(await stateOfEngine()).toBe('partial');

    storage.bytesPerEntry = Infinity;
    await updateEngines(ONE, app);
    expect(await stateOfEngine()).toBe('stored');
  });

  test('leaves out an engine that was removed or never finished', async () => {
    const { requireEngine, removeEngine } = await openTab();
    await requireEngine(ID);
    await removeEngine(ID);
    await updateEngines(TWO, app);
    fault = (response) => response.destroy();
    await expect(requireEngine(ID)).rejects.toThrow();
    await updateEngines(TWO, app);
    expect(asked).not.toContain('code-2');
  });

  test('takes over the engine that an earlier release stored beside the models', async () => {
    const models = await caches.open('easel-device-models');
    for (const path of ['device-models/tiny.gguf', '_app/fonts'])
      await models.put(app + path, new Response('x'));
    await updateEngines(ONE, app);
    expect(asked).toEqual(['code-1']);
    expect(await models.keys()).toHaveLength(2);

    await dropOlderEngines(ONE, app);
    expect((await models.keys()).map(({ url }) => url)).toEqual([`${app}device-models/tiny.gguf`]);
    expect(await stateOfEngine()).toBe('stored');
  });
});
