import { detect } from 'chardet';

/** Detection is slow, and learns nothing new after this much. */
const SAMPLE_BYTES = 256 * 1024;

/** Decodes a text file in whichever encoding it was saved. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(detect(bytes.subarray(0, SAMPLE_BYTES)) ?? undefined).decode(bytes);
}
