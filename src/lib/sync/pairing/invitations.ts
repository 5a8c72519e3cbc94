/** The bucket's keys and the secret, left encrypted in the bucket for one new device. A pairing link leads to them. */
import { z } from 'zod';
import { delay } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { newId } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { BucketAccess, bucketUrl } from '../backends/s3/access';
import { unanswered } from '../backends/s3/errors';
import { ANSWER_MS, Bucket, SIGNED_REQUEST } from '../backends/s3/s3-bucket';
import type { Invitation } from '../membership/config';
import { Vault } from '../vault/vault';
import { LINK_SECONDS, readRecoveryCode, type PairingLink } from './pairing-link';

const PREFIX = 'invitations/';
const LIFE_MS = LINK_SECONDS * 1000;
const WATCH_MS = 3000;
const NONCE_BYTES = 12;
export const MAKE_ANOTHER = 'Make a new one with “Pair a device” on the other device.';
const EXPIRED = `This link has expired: it works for ten minutes. ${MAKE_ANOTHER}`;

const Carried = z.object({ access: BucketAccess, secret: z.string().transform(readRecoveryCode) });

/** The link will never work again. */
export class DeadLink extends Error {}

function cipherOf(key: Bytes): Promise<CryptoKey> {
  return crypto.subtle.importKey('raw', key, 'AES-GCM', false, ['encrypt', 'decrypt']);
}

export async function createInvitation({ access, secret }: Invitation): Promise<PairingLink> {
  const bucket = new Bucket(access);
  const name = `${(await Vault.open(bucket, secret)).folder}${PREFIX}${newId()}`;
  const key = crypto.getRandomValues(new Uint8Array(32));
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const plain = encodeText(JSON.stringify({ access, secret }));
  const sealed = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, await cipherOf(key), plain);
  await bucket.put(name, new Uint8Array([...iv, ...new Uint8Array(sealed)]));
  // The ten minutes start at the server's own date for the object, so a wrong clock here does not stretch them.
  const [stored] = await bucket.list(name);
  if (!stored) throw new Error('The storage does not list what was just written to it.');
  return { url: await bucket.presign(name, stored.modified, LINK_SECONDS), key, bucket: access.bucket };
}

/** Reads the invitation, and leaves it in the bucket. */
export async function fetchInvitation(link: PairingLink): Promise<Invitation> {
  const object = await download(link.url);
  try {
    const parameters = { name: 'AES-GCM', iv: object.slice(0, NONCE_BYTES) };
    const key = await cipherOf(link.key);
    const plain = await crypto.subtle.decrypt(parameters, key, object.subarray(NONCE_BYTES));
    const invitation = Carried.parse(JSON.parse(new TextDecoder().decode(plain)));
    // The user agreed to the bucket that the link names, and to no other.
    const { access } = invitation;
    if (access.bucket === link.bucket && link.url.href.startsWith(bucketUrl(access).href)) return invitation;
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new DeadLink(`This link does not match the invitation in the bucket. ${MAKE_ANOTHER}`);
}

export function deleteInvitation(access: BucketAccess, link: PairingLink): Promise<void> {
  return new Bucket(access).delete(nameOf(access, link));
}

/** Watches a link that was just made, and says how it ended. Undefined if `signal` ends the watch first. */
export async function untilEnded(
  access: BucketAccess,
  link: PairingLink,
  signal: AbortSignal,
): Promise<'gone' | 'expired' | undefined> {
  const bucket = new Bucket(access);
  const expires = Date.now() + LIFE_MS;
  for (;;) {
    await delay(WATCH_MS, signal).catch(() => undefined);
    if (signal.aborted) return undefined;
    const listed = await bucket.list(nameOf(access, link)).catch(() => undefined);
    if (Date.now() >= expires) return 'expired';
    if (listed?.length === 0) return 'gone';
  }
}

function nameOf(access: BucketAccess, { url }: PairingLink): string {
  return url.pathname.slice(bucketUrl(access).pathname.length);
}

async function download(url: URL): Promise<Bytes> {
  const send: typeof fetch = (...request) => fetch(...request);
  const response = await send(url, { ...SIGNED_REQUEST, signal: AbortSignal.timeout(ANSWER_MS) }).catch(
    async () => {
      // R2 refuses an expired address without CORS headers, so only this device's clock can tell.
      if (Date.now() > signedAt(url) + LIFE_MS) throw new Error(EXPIRED);
      throw await unanswered({
        url: new URL('/', url),
        send,
        corsAllows: false,
        sign: () => Promise.resolve(url),
      });
    },
  );
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  if (response.status === 404) throw new DeadLink(`This link has been used or withdrawn. ${MAKE_ANOTHER}`);
  if (/expired/i.test(await response.text())) throw new DeadLink(EXPIRED);
  if ([400, 401, 403].includes(response.status)) {
    throw new DeadLink(
      `The bucket refuses this link: it has expired, or the bucket’s keys have changed. ${MAKE_ANOTHER}`,
    );
  }
  throw new Error(`The storage answered with status ${response.status}. Try again.`);
}

function signedAt({ searchParams }: URL): number {
  return Date.parse((searchParams.get('X-Amz-Date') ?? '').replace(/(....)(..)(.....)(..)/, '$1-$2-$3:$4:'));
}

/** Deletes the invitations of any device that have expired unused. It makes no request while none is due. */
export class ExpiredInvitations {
  /** By name, when this device first saw each. */
  #seen = new Map<string, number>();
  #dueAt = 0;
  /** Counts the calls of `lookAgain`, since one can come during a look. */
  #asked = 0;

  constructor(private readonly vault: Vault) {}

  lookAgain(): void {
    this.#dueAt = 0;
    this.#asked++;
  }

  /** `serverTime` is any time that the server's clock has passed. */
  async delete(serverTime: number): Promise<void> {
    const now = Date.now();
    if (now < this.#dueAt) return;
    const asked = this.#asked;
    const open = new Map<string, number>();
    for (const { name, modified } of await this.vault.list(PREFIX)) {
      const seen = this.#seen.get(name) ?? now;
      if (Math.max(now - seen, serverTime - modified) >= LIFE_MS) await this.vault.delete(name);
      else open.set(name, seen);
    }
    this.#seen = open;
    if (asked === this.#asked) this.#dueAt = Math.min(...open.values()) + LIFE_MS;
  }
}
