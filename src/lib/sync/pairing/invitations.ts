/** An invitation is an encrypted object in the bucket that gives one new device the vault's credentials. */
import { z } from 'zod';
import { delay } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { newId } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { backendOf, BucketAccess, openBucket } from '../backends/backends';
import { PresignedUrlError } from '../bucket/backend';
import type { Bucket } from '../bucket/bucket';
import { readRecoveryCode, type VaultCredentials } from '../vault/secret';
import { Vault } from '../vault/vault';
import { LINK_SECONDS, type PairingLink } from './pairing-link';

const PREFIX = 'invitations/';
const LIFETIME_MS = LINK_SECONDS * 1000;
const POLL_INTERVAL_MS = 3000;
const NONCE_BYTES = 12;
export const MAKE_ANOTHER = 'Make a new one with “Pair a device” on the other device.';
const EXPIRED = `This link has expired: it works for ten minutes. ${MAKE_ANOTHER}`;
const REFUSALS = {
  missing: `This link has been used or withdrawn. ${MAKE_ANOTHER}`,
  expired: EXPIRED,
  denied: `The bucket refuses this link: it has expired, or the bucket’s keys have changed. ${MAKE_ANOTHER}`,
};

const Invitation = z.object({ access: BucketAccess, secret: z.string().transform(readRecoveryCode) });

/** The link will never work again. */
export class DeadLink extends Error {}

function cipherOf(key: Bytes): Promise<CryptoKey> {
  return crypto.subtle.importKey('raw', key, 'AES-GCM', false, ['encrypt', 'decrypt']);
}

export async function createInvitation({ access, secret }: VaultCredentials): Promise<PairingLink> {
  const bucket = openBucket(access);
  const name = `${(await Vault.open(bucket, secret)).folder}${PREFIX}${newId()}`;
  const key = crypto.getRandomValues(new Uint8Array(32));
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const plain = encodeText(JSON.stringify({ access, secret }));
  const sealed = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, await cipherOf(key), plain);
  await bucket.put(name, new Uint8Array([...iv, ...new Uint8Array(sealed)]));
  // The link's lifetime starts at the server's date for the object, so a wrong clock here cannot extend it.
  const [stored] = await bucket.list(name);
  if (!stored) throw new Error('The storage does not list what was just written to it.');
  const url = await bucket.presign(name, stored.modified, LINK_SECONDS);
  return { kind: access.kind, url, key, bucket: bucket.name };
}

/** Reads the invitation, and leaves it in the bucket. */
export async function fetchInvitation(link: PairingLink): Promise<VaultCredentials> {
  const object = await download(link);
  try {
    const parameters = { name: 'AES-GCM', iv: object.slice(0, NONCE_BYTES) };
    const key = await cipherOf(link.key);
    const plain = await crypto.subtle.decrypt(parameters, key, object.subarray(NONCE_BYTES));
    const invitation = Invitation.parse(JSON.parse(new TextDecoder().decode(plain)));
    // The user agreed to the bucket that the link names, and to no other.
    const bucket = openBucket(invitation.access);
    if (bucket.name === link.bucket && link.url.href.startsWith(bucket.url.href)) return invitation;
  } catch {
    // Whatever is wrong with the invitation, the user gets the same advice.
  }
  throw new DeadLink(`This link does not match the invitation in the bucket. ${MAKE_ANOTHER}`);
}

export function deleteInvitation(access: BucketAccess, link: PairingLink): Promise<void> {
  const bucket = openBucket(access);
  return bucket.delete(objectName(bucket, link));
}

/** Polls a new link's invitation until it is gone or has expired. Undefined if `signal` is aborted first. */
export async function watchInvitation(
  access: BucketAccess,
  link: PairingLink,
  signal: AbortSignal,
): Promise<'gone' | 'expired' | undefined> {
  const bucket = openBucket(access);
  const expires = Date.now() + LIFETIME_MS;
  for (;;) {
    await delay(POLL_INTERVAL_MS, signal).catch(() => undefined);
    if (signal.aborted) return undefined;
    const listed = await bucket.list(objectName(bucket, link)).catch(() => undefined);
    if (Date.now() >= expires) return 'expired';
    if (listed?.length === 0) return 'gone';
  }
}

function objectName(bucket: Bucket, { url }: PairingLink): string {
  return url.pathname.slice(bucket.url.pathname.length);
}

async function download(link: PairingLink): Promise<Bytes> {
  try {
    return await backendOf(link).download(link.url);
  } catch (error) {
    if (!(error instanceof PresignedUrlError)) throw error;
    // This device's clock may be wrong, so such a link can still be tried again.
    if (error.reason === 'probably-expired') throw new Error(EXPIRED, { cause: error });
    throw new DeadLink(REFUSALS[error.reason]);
  }
}

/** Deletes the invitations of any device that have expired unused. It makes no request until one is due to expire. */
export class InvitationCleaner {
  /** When this device first saw each invitation, by its name. */
  #firstSeen = new Map<string, number>();
  #dueAt = 0;
  /** Counts the calls of `invalidate`, since one can come while a listing is under way. */
  #invalidations = 0;

  constructor(private readonly vault: Vault) {}

  /** Makes the next `deleteExpired` list the invitations again. Call it when one has been created. */
  invalidate(): void {
    this.#dueAt = 0;
    this.#invalidations++;
  }

  /** `serverTime` is any time that the server's clock has passed. */
  async deleteExpired(serverTime: number): Promise<void> {
    const now = Date.now();
    if (now < this.#dueAt) return;
    const invalidations = this.#invalidations;
    const open = new Map<string, number>();
    for (const { name, modified } of await this.vault.list(PREFIX)) {
      const seen = this.#firstSeen.get(name) ?? now;
      if (Math.max(now - seen, serverTime - modified) >= LIFETIME_MS) await this.vault.delete(name);
      else open.set(name, seen);
    }
    this.#firstSeen = open;
    if (invalidations === this.#invalidations) this.#dueAt = Math.min(...open.values()) + LIFETIME_MS;
  }
}
