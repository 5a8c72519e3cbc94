/** Format 1 in the browser: its database from the fixture, and a tab that behaves as one of that release did. */
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

const TABLES = readFileSync(new URL('../../fixtures/format-1/database.json', import.meta.url), 'utf8');
const NATIVE_VERSION = 10;

/** Leaves the page on the app's origin, without the app. */
export async function storeFormat1(page: Page) {
  await page.route('**/blank', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<title>Old</title>' }),
  );
  await page.goto('./blank');
  await page.evaluate(
    async ([json, version]) => {
      const tables = JSON.parse(json, (_, value) =>
        value?.base64 === undefined
          ? value
          : Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0)),
      );
      const pathOf = (key: string) =>
        key.startsWith('[') ? key.slice(1, -1).split('+') : key.replace('++', '');
      const opening = indexedDB.open('easel', version);
      opening.onupgradeneeded = () => {
        for (const { name, schema, rows, keys } of tables) {
          const [key, ...indexes] = schema.split(',');
          const options = key ? { keyPath: pathOf(key), autoIncrement: key.startsWith('++') } : {};
          const store = opening.result.createObjectStore(name, options);
          for (const index of indexes) store.createIndex(index, pathOf(index));
          rows.forEach((row: unknown, at: number) => store.add(row, keys?.[at]));
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    [TABLES, NATIVE_VERSION] as const,
  );
}

/** It asks for the lock of any run that it hears of, and gives way to an upgrade. A frozen one does neither. */
export function actAsFormat1Tab(page: Page, { frozen = false } = {}) {
  return page.evaluate(async (frozen) => {
    const opening = indexedDB.open('easel');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const channel = new BroadcastChannel('easel/runs');
    Object.assign(window, { kept: [opening.result, channel] });
    if (frozen) return;
    opening.result.onversionchange = () => opening.result.close();
    channel.onmessage = ({ data }) =>
      data.state && navigator.locks.request(`easel/run/${data.id}`, () => undefined);
  }, frozen);
}

export function storedFormat(page: Page) {
  return page.evaluate(
    async () => (await indexedDB.databases()).find(({ name }) => name === 'easel')!.version! / 10,
  );
}
