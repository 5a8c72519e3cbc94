/** The secret as people carry it: in a pairing link, or written down as a recovery code. */
import { fromBase64UrlEncoded, toBase64UrlEncoded } from 'lib0/buffer';
import { z } from 'zod';
import { toHex } from '$lib/domain/ids';
import { encodeText } from '$lib/domain/text';
import { BucketAccess, bucketUrl } from './access';
import type { Invitation } from './config';

const SECRET = /^[\da-f]{64}$/;
const Carried = z.object({ access: BucketAccess, secret: z.string().regex(SECRET) });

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

/** The secrets are in the fragment, which a browser sends to no server. */
export function pairingLink(appUrl: string, { access, secret }: Invitation): string {
  const code = toBase64UrlEncoded(encodeText(JSON.stringify({ access, secret })));
  return new URL(`#/pair/${code}`, appUrl).href;
}

/** Takes a whole link, or the code at its end. */
export function readPairingLink(link: string): Invitation {
  try {
    const code = link.replace(/\s/g, '').split('/').at(-1) ?? '';
    const invitation = Carried.parse(JSON.parse(new TextDecoder().decode(fromBase64UrlEncoded(code))));
    bucketUrl(invitation.access);
    return invitation;
  } catch {
    throw new Error(
      'This is not a whole pairing link. Copy it again from Settings › Sync on the other device.',
    );
  }
}
