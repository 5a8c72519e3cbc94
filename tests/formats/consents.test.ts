/** Consents, and the fields that go with them, as format 2 first stored them. The fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import * as Y from 'yjs';
import { hostOf } from '$lib/agent/model-calls/local-conversations';
import { standingConsents } from '$lib/features/consents/standing-consents';
import { isAccepted, requireAcceptance } from '$lib/store/device/accepted-automations';
import { giveConsent } from '$lib/store/device/consents';
import { conversationDoc, workspaceDoc } from '$lib/store/documents/document-ids';
import { openApp, openSession } from '../support/memory-app';

const FOLDER = 'tests/fixtures/format-2-consents';
const FIXTURE = `${FOLDER}/device.json`;
const REMOTE = { connection: 'ollama', model: 'large' };

async function open() {
  const app = await openApp();
  const session = await openSession(app, 'bills');
  return {
    app,
    session,
    docs: [app.settings.doc, session.conversation.doc, session.workspace.volume.table.doc],
  };
}

beforeAll(async () => {
  if (!process.env.WRITE_FORMAT_FIXTURES || existsSync(FIXTURE)) return;
  const { app, session, docs } = await open();
  const { settings, store } = app;
  const models = [{ id: 'large', remoteHost: 'cloud.test' }];
  settings.connections.put({
    id: 'ollama',
    name: 'Ollama',
    preset: 'ollama',
    baseUrl: 'http://local.test/v1',
    models,
  });
  const automation = {
    id: 'a',
    kind: 'prompt',
    text: 'Report',
    schedule: '0 9 * * *',
    missed: 'skip',
    since: 1,
  } as const;
  settings.automations.put({ ...automation, device: store.deviceId });
  await requireAcceptance(store);
  session.conversation.begin();
  session.conversation.append(null, { kind: 'user', text: 'Bills' });
  session.conversation.append(session.conversation.path.value[0].id, {
    kind: 'error',
    cause: 'consent',
    message: 'Not sent',
  });
  const { id } = (await session.workspace.write('page.html', '<p>', { author: 'agent' })).change;
  const file = { doc: workspaceDoc('bills'), id, version: 'v' };
  await giveConsent(store, { kind: 'model', doc: conversationDoc('bills'), id: '', recipient: 'cloud.test' });
  await giveConsent(store, { ...file, kind: 'script', recipient: 'api.test' });
  await giveConsent(store, {
    ...file,
    kind: 'preview',
    recipient: 'cdn.test',
    addresses: ['https://cdn.test/a.js'],
  });
  const keys = (await store.db.device.toCollection().primaryKeys()).filter((key) =>
    /^(consent\/|automations-)/.test(key),
  );
  const updates = docs.map((doc) => Buffer.from(Y.encodeStateAsUpdate(doc)).toString('base64'));
  mkdirSync(FOLDER);
  writeFileSync(
    FIXTURE,
    `${JSON.stringify({ updates, keys, rows: await store.db.device.bulkGet(keys) }, null, 2)}\n`,
  );
});

test('stored consents still stand, and a refusal is no failure', async () => {
  const { updates, keys, rows } = JSON.parse(readFileSync(FIXTURE, 'utf8'));
  const { app, docs } = await open();
  for (const [at, doc] of docs.entries()) Y.applyUpdate(doc, Buffer.from(updates[at], 'base64'));
  await app.store.db.device.bulkPut(rows, keys);
  await app.store.saved();

  const listed = (await standingConsents(app)).map(({ name, recipient }) => `${name} to ${recipient}`);
  expect(listed.sort()).toEqual([
    'Bills to cloud.test',
    'Report to this device',
    'page.html to api.test',
    'page.html to cdn.test',
  ]);
  const [automation] = app.settings.automations.value;
  expect(await isAccepted(app.store, automation)).toBe(true);
  expect(await isAccepted(app.store, { ...automation, text: 'Other' })).toBe(false);
  expect(hostOf(app, REMOTE)).toBe('cloud.test');
  expect(await app.store.db.list.get('bills')).toMatchObject({ waiting: false, failed: false });
});
