/** What people carry between devices: a pairing link, or the secret written down as a recovery code. */
import { fromBase64UrlEncoded, fromHexString, toBase64UrlEncoded } from 'lib0/buffer';
import { createDecoder, readAny } from 'lib0/decoding';
import { encode, writeAny } from 'lib0/encoding';
import { z } from 'zod';
import type { Bytes } from '$lib/base/bytes';
import { toHex } from '$lib/base/ids';

export const LINK_SECONDS = 600;
const SECRET = /^[\da-f]{64}$/;
/** How the code of a link began while it held the bucket's keys: `{"access"` in base64. */
const EARLIER_LINK = 'eyJhY2Nlc3Mi';

/** All that a pairing link holds. */
export interface PairingLink {
  /** The presigned address of an encrypted invitation. */
  url: URL;
  /** Decrypts that invitation, and nothing else. */
  key: Bytes;
  /** The bucket's name, to show before anything is fetched. */
  bucket: string;
}

const bytes = z.instanceof(Uint8Array).refine(({ length }) => length === 32);
/** The parts of the address that vary, without their names, so that the QR code stays coarse enough to scan. */
const Packed = z.tuple([z.url({ protocol: /^https?$/ }), z.string(), z.string(), z.string(), bytes, bytes]);

export function newSecret(): string {
  return toHex(crypto.getRandomValues(new Uint8Array(32)));
}

export function recoveryCode(secret: string): string {
  return secret.toUpperCase().replace(/.{4}(?!$)/g, '$&-');
}

export function readRecoveryCode(code: string): string {
  const secret = code.toLowerCase().replace(/[\s\p{Pd}]/gu, '');
  if (!SECRET.test(secret))
    throw new Error('A recovery code has 16 groups of four characters: 0 to 9 and A to F.');
  return secret;
}

/** The link is in the fragment, which a browser sends to no server. */
export function pairingLink(appUrl: string, { url, key, bucket }: PairingLink): string {
  const part = (name: string): string => url.searchParams.get(`X-Amz-${name}`) ?? '';
  const signature = fromHexString(part('Signature'));
  const packed = [url.origin + url.pathname, bucket, part('Credential'), part('Date'), signature, key];
  return new URL(`#/pair/${toBase64UrlEncoded(encode((encoder) => writeAny(encoder, packed)))}`, appUrl).href;
}

/** Takes a whole link, or the code at its end. */
export function readPairingLink(link: string): PairingLink {
  const code = link.replace(/\s/g, '').split('/').at(-1) ?? '';
  if (!code) throw new Error('Easel does not keep a pairing link over a reload. Open it again, or paste it.');
  if (code.startsWith(EARLIER_LINK)) {
    throw new Error(
      'This link is from an earlier Easel, and is no longer accepted. Update Easel on the other device, and make a new link there.',
    );
  }
  try {
    // A copy, since Node decodes into a shared buffer, and a link that was cut short would be read past its end.
    const packed: unknown = readAny(createDecoder(new Uint8Array(fromBase64UrlEncoded(code))));
    const [address, bucket, credential, date, signature, key] = Packed.parse(packed);
    const url = new URL(address);
    url.search = new URLSearchParams({
      'X-Amz-Expires': String(LINK_SECONDS),
      'X-Amz-Date': date,
      'X-Amz-Algorithm': 'AWS4-HMAC-SHA256',
      'X-Amz-Credential': credential,
      'X-Amz-SignedHeaders': 'host',
      'X-Amz-Signature': toHex(signature),
    }).toString();
    return { url, key: new Uint8Array(key), bucket };
  } catch {
    throw new Error(
      'This is not a whole pairing link. Copy it again from Settings › Sync on the other device.',
    );
  }
}
