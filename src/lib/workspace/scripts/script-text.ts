import type { Bytes } from '$lib/base/bytes';
import { exactText } from '$lib/base/text';
import { decodeText } from '$lib/base/encoding';

/**
 * Decodes a script as the editor does, so that what runs is what the user sees. Only for other files is the encoding
 * guessed.
 */
export async function scriptText(bytes: Bytes): Promise<string> {
  return exactText(bytes)?.replace(/^\uFEFF/, '') ?? decodeText(bytes);
}
