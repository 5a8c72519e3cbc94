/** Paired devices share one secret. The recovery code is that secret, formatted to be written down. */
import { toHex } from '$lib/base/ids';
import type { BucketAccess } from '../backends/backends';

const SECRET = /^[\da-f]{64}$/;

/** All that a device needs to join a vault. */
export interface VaultCredentials {
  access: BucketAccess;
  /** 256 random bits in hex, from which the encryption keys are derived. */
  secret: string;
}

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
