import { createDecoder, readAny } from 'lib0/decoding';
import { encode, writeAny } from 'lib0/encoding';
import type { Bytes } from '$lib/base/bytes';
import { toHex } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { deflate, inflate } from '$lib/store/blobs';
import { FORMAT_VERSION } from '$lib/store/database';
import type { Bucket, StoredObject } from '../bucket/bucket';

export const ROOT = 'easel/';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** A key change begins with this mark and the new key's id. Earlier releases stop syncing when they meet it. */
const KEY_CHANGE_MARK = encodeText('easelkey');
const MARK_BYTES = KEY_CHANGE_MARK.length + 2 * TAG_BYTES;

/** An object failed authentication: it is not what a paired device wrote under that name. */
export class DamagedObject extends Error {
  constructor(readonly object: string) {
    super(`An object in the bucket was changed, swapped or cut short: ${object}`);
  }
}

/** An object has a later format than this release can read. */
class NewerFormatError extends Error {
  constructor() {
    super('Another device has a newer Easel. Update this one to go on syncing.');
  }
}

async function tagOf(key: CryptoKey, text: string): Promise<string> {
  return toHex(new Uint8Array(await crypto.subtle.sign('HMAC', key, encodeText(text)), 0, TAG_BYTES));
}

/**
 * A vault is the folder in a bucket that belongs to one secret. It encrypts every object, and authenticates the
 * object's name with it, so that objects cannot be swapped.
 */
export class Vault {
  readonly folder: string;
  /** A guard that is awaited before each write and deletion, and can prevent it by throwing. */
  beforeChange: (() => Promise<void>) | undefined;
  readonly #cipher: CryptoKey;
  readonly #naming: CryptoKey;

  static async open(bucket: Bucket, secret: string): Promise<Vault> {
    const master = await crypto.subtle.importKey('raw', encodeText(secret), 'HKDF', false, ['deriveKey']);
    const derive = (
      purpose: string,
      kind: AesDerivedKeyParams | HmacImportParams,
      uses: KeyUsage[],
    ): Promise<CryptoKey> =>
      crypto.subtle.deriveKey(
        { name: 'HKDF', hash: 'SHA-256', salt: new Uint8Array(), info: encodeText(purpose) },
        master,
        kind,
        false,
        uses,
      );
    const cipher = await derive('easel sync contents', { name: 'AES-GCM', length: 256 }, [
      'encrypt',
      'decrypt',
    ]);
    const naming = await derive('easel sync names', { name: 'HMAC', hash: 'SHA-256', length: 256 }, ['sign']);
    return new Vault(await tagOf(naming, 'vault'), bucket, cipher, naming);
  }

  private constructor(
    /** Identifies the key without revealing anything about it. */
    readonly id: string,
    readonly bucket: Bucket,
    cipher: CryptoKey,
    naming: CryptoKey,
  ) {
    this.folder = `${ROOT}${id}/`;
    this.#cipher = cipher;
    this.#naming = naming;
  }

  /** A keyed hash of a text, for use in object names. It reveals nothing to anyone without the secret. */
  tag(text: string): Promise<string> {
    return tagOf(this.#naming, text);
  }

  /** The value may hold JSON's types and byte arrays. Returns the object's size. */
  async write(name: string, value: object, newKeyId?: string): Promise<number> {
    const plain = await deflate(encode((encoder) => writeAny(encoder, [FORMAT_VERSION, { ...value }])));
    const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
    const sealed = await crypto.subtle.encrypt(this.#parameters(name, iv), this.#cipher, plain);
    const mark = newKeyId ? [KEY_CHANGE_MARK, encodeText(newKeyId)] : [];
    const object = new Uint8Array(await new Blob([...mark, iv, sealed]).arrayBuffer());
    await this.beforeChange?.();
    await this.bucket.put(this.folder + name, object);
    return object.length;
  }

  async read<T>(name: string): Promise<{ value: T; size: number } | undefined> {
    const object = await this.bucket.get(this.folder + name);
    if (!object) return undefined;
    const body = KEY_CHANGE_MARK.every((byte, at) => object[at] === byte)
      ? object.subarray(MARK_BYTES)
      : object;
    const plain = await crypto.subtle
      .decrypt(this.#parameters(name, body.slice(0, NONCE_BYTES)), this.#cipher, body.subarray(NONCE_BYTES))
      .catch(() => Promise.reject(new DamagedObject(name)));
    const [format, value] = readAny(createDecoder(await inflate(new Uint8Array(plain)))) as [number, T];
    if (format > FORMAT_VERSION) throw new NewerFormatError();
    return { value, size: object.length };
  }

  async delete(name: string): Promise<void> {
    await this.beforeChange?.();
    await this.bucket.delete(this.folder + name);
  }

  async list(prefix: string): Promise<StoredObject[]> {
    const objects = await this.bucket.list(this.folder + prefix);
    const named = objects.map((object) => ({ ...object, name: object.name.slice(this.folder.length) }));
    // Other names are ignored: file managers leave objects of their own, and a name must not lead out of the folder.
    return named.filter(({ name }) => /^[a-z]+(\/[\da-f-]+)+$/.test(name));
  }

  async empty(): Promise<void> {
    for (const { name } of await this.list('')) await this.delete(name);
  }

  #parameters(name: string, iv: Bytes): AesGcmParams {
    return { name: 'AES-GCM', iv, additionalData: encodeText(name) };
  }
}

/** A `catch` handler that treats a damaged object as a missing one. */
export function ignoreDamage(error: unknown): undefined {
  if (!(error instanceof DamagedObject)) throw error;
}
