/** A bucket in which a device has been removed must go on opening. The fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test, vi } from 'vitest';
import { CONFIG_SLOT } from '$lib/sync/membership/config';
import { createInvitation, fetchInvitation } from '$lib/sync/pairing/invitations';
import { pairingLink, readPairingLink } from '$lib/sync/pairing/pairing-link';
import { Member } from '../support/members';
import { MemoryBucket } from '../support/memory-bucket';
import { fileOf, SECRET, settle, write } from '../support/replicas';

const FOLDER = new URL('../fixtures/format-2-key-change/', import.meta.url);
const FILE = new URL('bucket.json', FOLDER);
const REMOVALS = new URL('../fixtures/format-2-removal/removals.json', import.meta.url);
const ECDH = { name: 'ECDH', namedCurve: 'P-256' };
const ECDSA = { name: 'ECDSA', namedCurve: 'P-256' };

const base64 = (data: ArrayBuffer | Uint8Array) => Buffer.from(new Uint8Array(data)).toString('base64');

/** The app's own keys cannot be exported, so the device that stays offline is given some that can. */
async function newIdentity() {
  const pairs = [
    await crypto.subtle.generateKey(ECDH, true, ['deriveBits']),
    await crypto.subtle.generateKey(ECDSA, true, ['sign']),
  ];
  const points = await Promise.all(pairs.map(({ publicKey }) => crypto.subtle.exportKey('raw', publicKey)));
  const [agreement, signing] = await Promise.all(
    pairs.map(({ privateKey }) => crypto.subtle.exportKey('jwk', privateKey)),
  );
  return { publicKey: base64(await new Blob(points).arrayBuffer()), agreement, signing };
}

async function giveIdentity({ app }: Member, identity: Awaited<ReturnType<typeof newIdentity>>) {
  const agreement = await crypto.subtle.importKey('jwk', identity.agreement, ECDH, false, ['deriveBits']);
  const signing = await crypto.subtle.importKey('jwk', identity.signing, ECDSA, false, ['sign']);
  await app.store.db.device.put({ ...identity, agreement, signing }, 'sync/identity');
}

async function writeFixture() {
  const bucket = new MemoryBucket();
  vi.stubGlobal('fetch', bucket.fetch);
  const [desk, phone, tablet] = await Promise.all(
    ['Desk', 'Phone', 'Tablet'].map((name) => Member.named(name, bucket.fetch)),
  );
  const identity = await newIdentity();
  await giveIdentity(tablet, identity);
  await phone.in('plan', write('plan.md', 'Before'));
  await settle(desk, phone, tablet);
  await desk.remove(phone);
  await desk.say('c', 'After');
  await desk.round();
  const { access, secret } = await desk.config();
  const link = pairingLink('https://easel.example/', await createInvitation({ access, secret }));
  const objects = [...bucket.objects].map(([name, { body, modified }]) => [name, base64(body), modified]);
  const offline = { id: tablet.id, identity, config: await tablet.config() };
  mkdirSync(FOLDER);
  writeFileSync(FILE, `${JSON.stringify({ secret, link, offline, objects }, null, 2)}\n`);
}

function readFixture() {
  const { objects, ...rest } = JSON.parse(readFileSync(FILE, 'utf8'));
  const bucket = new MemoryBucket();
  for (const [name, body, modified] of objects)
    bucket.objects.set(name, { body: new Uint8Array(Buffer.from(body, 'base64')), modified });
  vi.stubGlobal('fetch', bucket.fetch);
  return { bucket, ...rest };
}

async function expectEverything(device: Member) {
  await device.round();
  expect(await device.texts('c')).toEqual(['After']);
  expect(await device.in('plan', (session) => session.workspace.readText(fileOf(session).id))).toBe('Before');
}

beforeAll(async () => {
  if (process.env.WRITE_FORMAT_FIXTURES && !existsSync(FOLDER)) await writeFixture();
});

test('its invitation leads to the new secret, which reads everything', async () => {
  const { bucket, link, secret } = readFixture();
  expect(await fetchInvitation(readPairingLink(link))).toMatchObject({ secret });
  await expectEverything(await Member.named('New', bucket.fetch, {}, secret));
});

test('the device that was offline follows its key change', async () => {
  const { bucket, offline, secret } = readFixture();
  const tablet = await Member.named('Tablet', bucket.fetch);
  Object.assign(tablet.app.store, { deviceId: offline.id });
  await tablet.app.store.db.device.put(offline.config, CONFIG_SLOT);
  await giveIdentity(tablet, offline.identity);
  await expectEverything(tablet);
  expect(await tablet.config()).toMatchObject({ secret, newCode: { removed: 'Phone', by: 'Desk' } });
});

test('a stored removal is finished, and a cancelled one is dropped', async () => {
  for (const removal of JSON.parse(readFileSync(REMOVALS, 'utf8'))) {
    const { fetch } = new MemoryBucket();
    const [desk, phone] = [await Member.named('Desk', fetch), await Member.named('Phone', fetch)];
    Object.assign(phone.app.store, { deviceId: removal.device });
    await phone.reload();
    await settle(desk, phone);
    await desk.app.store.db.device.put({ ...(await desk.config()), removal }, CONFIG_SLOT);
    await desk.round();
    const secret = removal.cancelled ? SECRET : removal.secret;
    expect(await desk.config()).toMatchObject({ secret, removal: undefined });
  }
});
