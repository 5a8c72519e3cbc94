import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';

/** Detection is slow, and learns nothing new after this much. */
const SAMPLE_BYTES = 256 * 1024;

/** The label, for a `TextDecoder`, of the encoding of a text file. `bytes` is the whole file or its start. */
export async function detectEncoding(bytes: Uint8Array): Promise<string> {
  const { detect } = await import('chardetng-wasm/dist/chardetng_wasm.js');
  // ASCII is the same in every encoding, so the sample starts at the last byte before anything else.
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 1);
  return getBOMEncoding(bytes) ?? detect(bytes.subarray(start, start + SAMPLE_BYTES));
}

/** Decodes a text file in whichever encoding it was saved. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  return new TextDecoder(await detectEncoding(bytes)).decode(bytes);
}
