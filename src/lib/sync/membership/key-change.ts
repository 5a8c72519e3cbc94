/** A key change is the signed object in the old vault that gives the remaining devices the new secret. */
import { decodeAny, encodeAny } from 'lib0/buffer';
import { z } from 'zod';
import type { Bytes } from '$lib/base/bytes';
import type { StoredObject } from '../bucket/bucket';
import { CLOSED, headName, isKeyChange } from '../vault/heads';
import { ignoreDamage, Vault } from '../vault/vault';
import type { Removal } from './config';
import { sign, unwrap, verify, wrap, type DeviceKeys } from './device-keys';

const bytes = z.instanceof(Uint8Array).transform((data): Bytes => new Uint8Array(data));
const Named = z.object({ id: z.string(), name: z.string() });
const Body = z.object({
  /** The ids of the old key and the new. */
  from: z.string(),
  to: z.string(),
  author: Named,
  removed: Named,
  /** The devices that get the new secret, the author among them. */
  members: z.record(z.string(), z.object({ publicKey: z.string(), wrapped: bytes })),
});
const Signed = z.object({ to: z.string(), body: bytes, signature: bytes });

export type SignedChange = z.infer<typeof Signed>;
export type KeyChange = z.infer<typeof Body> & { signed: SignedChange };

export async function signKeyChange(
  vault: Vault,
  { device, name, secret, staying }: Removal,
  author: KeyChange['author'],
  keys: DeviceKeys,
): Promise<KeyChange> {
  const { id: to } = await Vault.open(vault.bucket, secret);
  const members: KeyChange['members'] = {};
  for (const [id, publicKey] of Object.entries({ ...staying, [author.id]: keys.publicKey })) {
    if (publicKey)
      members[id] = { publicKey, wrapped: await wrap(secret, publicKey, `${to} ${id} ${keys.publicKey}`) };
  }
  const change = { from: vault.id, to, author, removed: { id: device, name }, members };
  const body = new Uint8Array(encodeAny(change));
  return { ...change, signed: { to, body, signature: await sign(keys, body) } };
}

export async function writeKeyChange(vault: Vault, signed: SignedChange): Promise<void> {
  await vault.write(headName(signed.to), signed, signed.to);
}

/**
 * Reads the key changes among the listed heads. It skips any that is damaged, or whose signature does not match the
 * public key that it states for its author.
 */
export async function readKeyChanges(vault: Vault, heads: StoredObject[]): Promise<KeyChange[]> {
  const changes: KeyChange[] = [];
  for (const { name } of heads.filter(isKeyChange)) {
    const object = await vault.read(name).catch(ignoreDamage);
    const change = object && (await verifyKeyChange(object.value).catch(() => undefined));
    if (change?.from === vault.id && name === headName(change.to)) changes.push(change);
  }
  return changes;
}

/** The new secret. Undefined unless the change holds one for this device that matches the new key's id. */
export async function unwrapSecret(
  { to, author, members }: KeyChange,
  vault: Vault,
  device: string,
  keys: DeviceKeys,
): Promise<string | undefined> {
  const wrapped = members[device]?.wrapped;
  const context = `${to} ${device} ${members[author.id]?.publicKey}`;
  const secret = wrapped && (await unwrap(wrapped, keys, context).catch(() => undefined));
  return secret && (await Vault.open(vault.bucket, secret)).id === to ? secret : undefined;
}

/**
 * Picks the key change to follow, or none if that is ambiguous. Removals exclude each other, so of two changes one is
 * forged. A removed device can sign as well as any other, so a change can be ruled out only if its author's key differs
 * from the pinned one.
 */
export function chooseKeyChange(changes: KeyChange[], pinned: Record<string, string>): KeyChange | undefined {
  const possible = changes.filter(({ author: { id }, members }) =>
    [undefined, members[id]?.publicKey].includes(pinned[id]),
  );
  const [change, ...others] = possible;
  if (!change || others.length > 0) return undefined;
  return changes.length === 1 || change.author.id in pinned ? change : undefined;
}

/**
 * Marks a replaced key's folder as closed, and deletes all else in it but the key change. If the key change is missing
 * or altered, it is written again for the devices that have not read it yet.
 */
export async function closeFolder(vault: Vault, signed: SignedChange): Promise<void> {
  const name = headName(signed.to);
  const objects = await vault.list('');
  try {
    // The removed device can have written anything under these names.
    const own = objects.filter((object) => object.name === name);
    const [stored] = await readKeyChanges(vault, own).catch(() => []);
    if (stored?.signed.body.join() !== signed.body.join()) await writeKeyChange(vault, signed);
    if (!(await isClosed(vault, objects).catch(() => false))) await vault.write(CLOSED, {});
  } finally {
    // This runs even if the writes failed, because a full bucket refuses them until there is room.
    for (const object of objects) if (![name, CLOSED].includes(object.name)) await vault.delete(object.name);
  }
}

/** Whether a device has cleared this folder after a key change. */
export async function isClosed(vault: Vault, heads: StoredObject[]): Promise<boolean> {
  return heads.some(({ name }) => name === CLOSED) && !!(await vault.read(CLOSED).catch(ignoreDamage));
}

async function verifyKeyChange(value: unknown): Promise<KeyChange | undefined> {
  const signed = Signed.parse(value);
  const change = Body.parse(decodeAny(signed.body));
  const publicKey = change.members[change.author.id]?.publicKey;
  if (!publicKey || signed.to !== change.to) return undefined;
  return (await verify(publicKey, signed.signature, signed.body)) ? { ...change, signed } : undefined;
}
