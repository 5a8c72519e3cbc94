import { newId, toHex } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';

const ITERATIONS = 600_000;

export interface BackupKey {
  salt: string;
  /** What the zip's entries are encrypted with. */
  password: string;
}

/**
 * Derives the zip's password from a passphrase with PBKDF2, because the zip format's own key derivation is too
 * fast to resist guessing.
 */
export async function deriveBackupKey(passphrase: string, salt = newId() + newId()): Promise<BackupKey> {
  const bytes = encodeText(passphrase.normalize('NFC'));
  const material = await crypto.subtle.importKey('raw', bytes, 'PBKDF2', false, ['deriveBits']);
  const stretching = { name: 'PBKDF2', hash: 'SHA-256', salt: encodeText(salt), iterations: ITERATIONS };
  return { salt, password: toHex(new Uint8Array(await crypto.subtle.deriveBits(stretching, material, 256))) };
}
