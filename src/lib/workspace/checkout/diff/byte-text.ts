/** Text with one character for each byte. Lines in any encoding can be compared in this form, and written back exactly. */
import type { Bytes } from '$lib/base/bytes';

export function toByteText(bytes: Bytes): string {
  // The decoder that is named latin1 would change the bytes from 0x80 to 0x9f.
  return new TextDecoder('utf-16le').decode(new Uint16Array(bytes));
}

export function fromByteText(text: string): Bytes {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Git's test: a zero byte near the start. */
export function isBinary(content: Bytes): boolean {
  return content.subarray(0, 8000).includes(0);
}
