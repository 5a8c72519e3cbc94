/** A device's own key pairs, both on P-256: one receives new secrets (ECDH), and one signs key changes (ECDSA). */
import { fromBase64, toBase64 } from 'lib0/buffer';
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import type { Store } from '$lib/store/store';

const SLOT = 'sync/identity';
const ECDH = { name: 'ECDH', namedCurve: 'P-256' };
const ECDSA = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const POINT_BYTES = 65;
const NONCE_BYTES = 12;

export interface DeviceKeys {
  /** The two public points in base64, the one for ECDH first. */
  publicKey: string;
  agreement: CryptoKey;
  signing: CryptoKey;
}

/** This device's keys. They are made on first use, cannot be exported, and last as long as the device's id. */
export async function deviceKeys(store: Store): Promise<DeviceKeys> {
  const slot = store.slot<DeviceKeys>(SLOT);
  const known = await slot.get();
  if (known) return known;
  const agreement = await crypto.subtle.generateKey(ECDH, false, ['deriveBits']);
  const signing = await crypto.subtle.generateKey(ECDSA, false, ['sign', 'verify']);
  const publicKey = toBase64(new Uint8Array([...(await pointOf(agreement)), ...(await pointOf(signing))]));
  const made = { publicKey, agreement: agreement.privateKey, signing: signing.privateKey };
  // Another tab may have stored its keys meanwhile, and the first ones win.
  return slot.update((stored) => stored ?? made);
}

export async function sign({ signing }: DeviceKeys, data: Bytes): Promise<Bytes> {
  return new Uint8Array(await crypto.subtle.sign(ECDSA, signing, data));
}

export async function verify(publicKey: string, signature: Bytes, data: Bytes): Promise<boolean> {
  return crypto.subtle.verify(ECDSA, (await importPublicKey(publicKey)).signing, signature, data);
}

export function isPublicKey(text: string): Promise<boolean> {
  return importPublicKey(text).then(
    () => true,
    () => false,
  );
}

/** Encrypts a secret for one device: a new ECDH public point, a nonce, and the AES-GCM ciphertext. */
export async function wrap(secret: string, publicKey: string, context: string): Promise<Bytes> {
  const ephemeral = await crypto.subtle.generateKey(ECDH, false, ['deriveBits']);
  const point = await pointOf(ephemeral);
  const key = await wrappingKey(
    ephemeral.privateKey,
    (await importPublicKey(publicKey)).agreement,
    point,
    context,
  );
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const sealed = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, key, encodeText(secret));
  return new Uint8Array([...point, ...iv, ...new Uint8Array(sealed)]);
}

/** Decrypts a secret. Throws unless it was wrapped for this device with the same context. */
export async function unwrap(wrapped: Bytes, { agreement }: DeviceKeys, context: string): Promise<string> {
  const point = wrapped.slice(0, POINT_BYTES);
  const ephemeral = await crypto.subtle.importKey('raw', point, ECDH, false, []);
  const key = await wrappingKey(agreement, ephemeral, point, context);
  const iv = wrapped.slice(POINT_BYTES, POINT_BYTES + NONCE_BYTES);
  const plain = await crypto.subtle.decrypt(
    { name: 'AES-GCM', iv },
    key,
    wrapped.slice(POINT_BYTES + NONCE_BYTES),
  );
  return new TextDecoder().decode(plain);
}

async function wrappingKey(
  own: CryptoKey,
  other: CryptoKey,
  salt: Bytes,
  context: string,
): Promise<CryptoKey> {
  const shared = await crypto.subtle.deriveBits({ name: 'ECDH', public: other }, own, 256);
  return crypto.subtle.deriveKey(
    { name: 'HKDF', hash: 'SHA-256', salt, info: encodeText(`easel sync wrap ${context}`) },
    await crypto.subtle.importKey('raw', shared, 'HKDF', false, ['deriveKey']),
    { name: 'AES-GCM', length: 256 },
    false,
    ['encrypt', 'decrypt'],
  );
}

async function pointOf({ publicKey }: CryptoKeyPair): Promise<Bytes> {
  return new Uint8Array(await crypto.subtle.exportKey('raw', publicKey));
}

async function importPublicKey(text: string): Promise<{ agreement: CryptoKey; signing: CryptoKey }> {
  const points = new Uint8Array(fromBase64(text));
  return {
    agreement: await crypto.subtle.importKey('raw', points.slice(0, POINT_BYTES), ECDH, false, []),
    signing: await crypto.subtle.importKey('raw', points.slice(POINT_BYTES), ECDSA, false, ['verify']),
  };
}
