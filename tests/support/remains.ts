/** Looks for text that should be gone, in all that a device, a bucket or a backup stores. Each gives the places that have it. */
import { inflateSync } from 'node:zlib';
import { BlobReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core.js';
import Dexie from 'dexie';
import type { App } from '$lib/app';
import type { Vault } from '$lib/sync/vault/vault';
import { backupOf } from './stored-data';

function holds(value: unknown, text: string | RegExp): boolean {
  if (typeof value === 'string') return typeof text === 'string' ? value.includes(text) : text.test(value);
  if (value instanceof Uint8Array) return holds(Buffer.from(value).toString('latin1'), text);
  if (typeof value !== 'object' || !value) return false;
  if ('deflated' in value && value.deflated && 'data' in value)
    return holds(new Uint8Array(inflateSync(value.data as Uint8Array)), text);
  return Object.entries(value).some((entry) => entry.some((part) => holds(part, text)));
}

/** In every table of every database that the app has. */
export async function onDevice({ store }: App, text: string | RegExp) {
  await store.saved();
  const places: string[] = [];
  for (const { name } of await indexedDB.databases()) {
    if (!name?.startsWith(store.db.name)) continue;
    const db = await new Dexie(name).open();
    for (const table of db.tables)
      for (const row of await table.toArray())
        if (holds(row, text)) places.push(`${table.name} ${row.doc ?? ''}`);
    db.close();
  }
  return places;
}

export async function inBucket(vault: Vault, text: string | RegExp) {
  const places: string[] = [];
  for (const { name } of [...(await vault.list('batches/')), ...(await vault.list('files/'))])
    if (holds(await vault.read(name), text)) places.push(name);
  return places;
}

async function inBackup(app: App, text: string | RegExp) {
  const zip = new ZipReader(new BlobReader(await backupOf(app)), { useWebWorkers: false });
  const places: string[] = [];
  for (const entry of await zip.getEntries())
    if (!entry.directory && holds(await entry.getData(new Uint8ArrayWriter()), text))
      places.push(entry.filename);
  return places;
}

/** On paired devices, in a new backup of each, and in their bucket. */
export async function anywhere(devices: { app: App; vault: Vault }[], text: string | RegExp) {
  const places = await inBucket(devices[0].vault, text);
  for (const [at, { app }] of devices.entries()) {
    const found = [...(await onDevice(app, text)), ...(await inBackup(app, text))];
    places.push(...found.map((place) => `device ${at}: ${place}`));
  }
  return places;
}
