import type { Bytes } from '$lib/base/bytes';
import { exactText } from '$lib/base/text';
import { decodeText } from '../formats/text';

/** What runs is the text that the editor shows, so no encoding is guessed for a file that it can open. */
export function scriptText(bytes: Bytes): string {
  return exactText(bytes)?.replace(/^\uFEFF/, '') ?? decodeText(bytes);
}
