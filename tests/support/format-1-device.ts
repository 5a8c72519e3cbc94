/** Format 1's side of a bucket, written from its description and not with the app's code. */
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';
import { decodeAny, encodeAny } from 'lib0/buffer';
import { withHandle } from '$lib/base/pool';
import { openBucket } from '$lib/sync/backends/backends';
import { CLOSED } from '$lib/sync/vault/heads';
import { DamagedObject } from '$lib/sync/vault/vault';
import { ACCESS, type MemoryBucket } from './memory-bucket';
import { SECRET, type Device } from './replicas';

const KEY = Buffer.from(hkdfSync('sha256', SECRET, '', 'easel sync contents', 32));

function seal(name: string, value: object) {
  const nonce = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', KEY, nonce).setAAD(Buffer.from(name));
  const body = [cipher.update(deflateSync(encodeAny([1, value]))), cipher.final(), cipher.getAuthTag()];
  return new Uint8Array(Buffer.concat([nonce, ...body]));
}

function unseal(name: string, object: Uint8Array): [format: number, value: never] {
  const cipher = createDecipheriv('aes-256-gcm', KEY, object.subarray(0, 12)).setAAD(Buffer.from(name));
  cipher.setAuthTag(object.subarray(-16));
  return decodeAny(
    new Uint8Array(inflateSync(Buffer.concat([cipher.update(object.subarray(12, -16)), cipher.final()]))),
  );
}

/** Has a device write objects of format 1 and refuse newer ones. Gives the function that updates it. */
export function holdAtFormat1(device: Device) {
  const { vault } = device;
  const bucket = openBucket(ACCESS, device.send);
  vault.write = async (name, value) => {
    const object = seal(name, value);
    await bucket.put(vault.folder + name, object);
    return object.length;
  };
  vault.read = async (name) => {
    const object = await bucket.get(vault.folder + name);
    if (!object) return undefined;
    // Format 1 does not know this mark, so the object fails its check.
    if (Buffer.from(object).includes('easelkey')) throw new DamagedObject(name);
    const [format, value] = unseal(name, object);
    if (format > 1) throw new Error('Another device has a newer Easel.');
    return { value, size: object.length };
  };
  // Format 1 reads everything among the heads as a head.
  const list = vault.list.bind(vault);
  vault.list = async (prefix) => {
    const objects = await list(prefix);
    for (const { name } of objects) if (name === CLOSED) await vault.read(name);
    return objects;
  };
  return () => {
    for (const method of ['read', 'write', 'list']) Reflect.deleteProperty(vault, method);
    device.restart();
  };
}

/** Writes a record or a field as format 1 did: as a whole. */
export function setWhole({ app }: Device, doc: string, map: string, key: string, value: unknown) {
  return withHandle(app.store.open(doc), (open) => open.doc.getMap(map).set(key, value));
}

export function formatsIn(bucket: MemoryBucket, kind: 'heads' | 'batches') {
  const formatOf = (name: string) =>
    unseal(name.split('/').slice(2).join('/'), bucket.objects.get(name)!.body)[0];
  return [...new Set(bucket.names(kind).map(formatOf))];
}
