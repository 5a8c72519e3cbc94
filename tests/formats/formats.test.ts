/** What each format ever wrote must open whole. Its fixtures are written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import Dexie from 'dexie';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { deriveBackupKey } from '$lib/backup/encryption';
import { backupBlob } from '$lib/backup/write';
import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { FORMAT_VERSION } from '$lib/store/database';
import { lastSweep, sweep } from '$lib/store/sweep/sweep';
import { deletedFiles } from '$lib/workspace/files/deleted-files';
import { textsOn } from '../support/file-steps';
import { openApp, openSession } from '../support/memory-app';
import { MemoryBucket } from '../support/memory-bucket';
import { anywhere, onDevice } from '../support/remains';
import { Device, fileOf, settle } from '../support/replicas';
import { fillWithSample } from '../support/samples/sample-data';
import { everythingIn, restoreInto } from '../support/stored-data';

const PASSPHRASE = 'beans before peas';
const FORMATS = Array.from({ length: FORMAT_VERSION }, (_, at) => at + 1);
const fixture = (format: number | string, name = '') =>
  new URL(`../fixtures/format-${format}/${name}`, import.meta.url);

function readJson(format: number | string, name: string) {
  return JSON.parse(readFileSync(fixture(format, name), 'utf8'), (_, value) =>
    value?.base64 === undefined ? value : new Uint8Array(Buffer.from(value.base64, 'base64')),
  );
}

function writeJson(name: string, content: unknown) {
  const withBase64 = (_: string, value: unknown) =>
    value instanceof Uint8Array ? { base64: Buffer.from(value).toString('base64') } : value;
  writeFileSync(fixture(FORMAT_VERSION, name), `${JSON.stringify(content, withBase64, 2)}\n`);
}

async function contentsOf(app: App) {
  const { projects, connections, plugins, profiles, automations, preferences } = app.settings;
  const conversations = await everythingIn(app);
  const hashes = [
    ...plugins.value.flatMap((plugin) => (plugin.kind === 'skill' ? plugin.files : [])),
    ...conversations.flatMap(({ events }) =>
      events.flatMap((event) => ('images' in event && event.images) || []),
    ),
  ];
  return {
    conversations,
    deletedFiles: await withHandle(app.sessions.open('beds'), ({ workspace }) =>
      Promise.all(deletedFiles(workspace).map(({ id }) => workspace.readText(id))),
    ),
    blobs: await Promise.all(hashes.map(async ({ hash }) => [...(await app.store.blobs.get(hash))].join())),
    records: [projects.value, connections.value, plugins.value, profiles.get('botanist')],
    automations: automations.value.map(({ device: _device, ...automation }) => automation),
    preferences: [preferences.value.defaultModel, preferences.value.stepLimit],
  };
}

async function writeFixtures() {
  const app = await openApp();
  await fillWithSample(app);
  const bucket = new MemoryBucket();
  await (await Device.open(bucket.fetch, {}, app)).round();
  mkdirSync(fixture(FORMAT_VERSION));
  writeJson('bucket.json', [...bucket.objects]);
  const tables = app.store.db.tables.map(async (table) => ({
    name: table.name,
    schema: [table.schema.primKey, ...table.schema.indexes].map(({ src }) => src).join(),
    keys: table.schema.primKey.keyPath ? undefined : await table.toCollection().primaryKeys(),
    rows: await table.toArray(),
  }));
  writeJson('database.json', await Promise.all(tables));
  writeJson('expected.json', await contentsOf(app));
  for (const [name, key] of [['backup.zip'], ['encrypted.zip', await deriveBackupKey(PASSPHRASE)]] as const) {
    const { blob } = await backupBlob(app, { key });
    writeFileSync(fixture(FORMAT_VERSION, name), new Uint8Array(await blob.arrayBuffer()));
  }
}

/** Lays out the fixture's tables as they were, without the app's present code, under a given version. */
async function storedDatabase(
  format: number | string,
  version = parseInt(`${format}`),
  file = 'database.json',
) {
  const tables: { name: string; schema: string; rows: unknown[]; keys?: string[] }[] = readJson(format, file);
  const db = new Dexie(newId());
  db.version(version).stores(Object.fromEntries(tables.map(({ name, schema }) => [name, schema])));
  for (const { name, rows, keys } of tables) await db.table(name).bulkAdd(rows, keys);
  db.close();
  return db.name;
}

beforeAll(async () => {
  if (process.env.WRITE_FORMAT_FIXTURES && !existsSync(fixture(FORMAT_VERSION))) await writeFixtures();
}, 60_000);

describe.each(FORMATS)('format %i', (format) => {
  test('its database opens whole, and can be written to', async () => {
    const name = await storedDatabase(format);
    const app = await openApp(name);
    expect(await contentsOf(app)).toMatchObject(readJson(format, 'expected.json'));
    (await openSession(app, 'beds')).conversation.meta.update({ title: 'Renamed' });
    await app.store.saved();
    expect((await openSession(await openApp(name), 'beds')).conversation.title).toBe('Renamed');
  });

  test('its bucket syncs whole to a new device, and its database need send nothing again', async () => {
    const bucket = new MemoryBucket();
    for (const [name, object] of readJson(format, 'bucket.json')) bucket.objects.set(name, object);
    await (await Device.open(bucket.fetch, {}, await openApp(await storedDatabase(format)))).round();
    expect(bucket.requests).not.toContain('PUT batches');
    const newcomer = await Device.open(bucket.fetch);
    await newcomer.round();
    expect(await contentsOf(newcomer.app)).toMatchObject(readJson(format, 'expected.json'));
  });

  test.each(['backup.zip', 'encrypted.zip'])('its %s restores whole', async (name) => {
    const app = await openApp();
    await restoreInto(app, new Blob([readFileSync(fixture(format, name))]), { passphrase: PASSPHRASE });
    expect(await contentsOf(app)).toMatchObject(readJson(format, 'expected.json'));
  });
});

/** Two paired devices, after one pruned a file and, from format 2 on, emptied another. All that went held `hunter2`. */
describe.each([
  ['1-pruned', 'Sow peas.\n'],
  ['2-pruned', 'Sow peas.\n'],
  ['2-swept', 'Sow peas.\nSow beans.\n'],
])('what format %s left of a pruning', (format, text) => {
  test('is gone after the first start', async () => {
    const app = await openApp(await storedDatabase(format));
    await sweep(app.store);
    expect(await onDevice(app, 'hunter2')).toEqual([]);
  });

  test('is gone from the bucket and the other device after they sync, and the file stays', async () => {
    const bucket = new MemoryBucket();
    for (const [name, object] of readJson(format, 'bucket.json')) bucket.objects.set(name, object);
    const devices: Device[] = [];
    for (const file of ['database.json', 'paired.json'])
      devices.push(
        await Device.open(bucket.fetch, {}, await openApp(await storedDatabase(format, undefined, file))),
      );
    await settle(...devices);
    devices.push(await Device.open(bucket.fetch));
    await settle(...devices);
    expect(await anywhere(devices, 'hunter2')).toEqual([]);
    for (const device of devices)
      expect(await device.in('c', (session) => session.workspace.readText(fileOf(session).id))).toBe(text);
  });
});

/**
 * One device emptied a file that the paired one had restored, and that a third gave up for lack of its content.
 * It emptied another, of whose typing the third had made the same revision. Its first sweep was cut short of a later pruning.
 */
describe('what format 2 left of emptying', () => {
  async function openDevice(file: string) {
    const bucket = new MemoryBucket();
    for (const [name, object] of readJson('2-emptied', 'bucket.json')) bucket.objects.set(name, object);
    return Device.open(bucket.fetch, {}, await openApp(await storedDatabase('2-emptied', undefined, file)));
  }

  test('the first sweep goes on where it was cut', async () => {
    const app = await openApp(await storedDatabase('2-emptied'));
    const read = vi.spyOn(app.store.db, 'updatesOf');
    await sweep(app.store);
    expect(new Set(read.mock.calls.map(([doc]) => doc))).toEqual(new Set(['workspace/unswept']));
    expect(await lastSweep(app.store.db, 'unswept')).toMatchObject({ prunings: 1 });
  });

  test('the other entry of an erased revision goes as it arrives', async () => {
    const device = await openDevice('database.json');
    await settle(device);
    expect(await anywhere([device], 'hunter2')).toEqual([]);
  });

  test('the file that was given up comes back from the device that has it', async () => {
    const device = await openDevice('paired.json');
    await settle(device);
    expect(await textsOn(device)).toEqual(['Sow peas.\n']);
  });
});

test('a database of a newer format is read, and never written to', async () => {
  const app = await openApp(await storedDatabase(FORMAT_VERSION, FORMAT_VERSION + 1));
  const before = await app.store.db.updates.toArray();
  const { conversation } = await openSession(app, 'beds');
  expect(conversation.title).toBe('Raised beds');
  conversation.meta.update({ title: 'Renamed' });
  await app.store.flush();
  await expect(restoreInto(app, new Blob([readFileSync(fixture(1, 'backup.zip'))]))).rejects.toThrow(
    'newer version',
  );
  expect(app.store.state.value).toMatchObject({ status: 'failed', cause: 'newer-format' });
  expect(await app.store.db.updates.toArray()).toEqual(before);
});
