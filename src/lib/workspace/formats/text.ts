import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** The label, for a `TextDecoder`, of the encoding that the bytes are most likely in. */
export async function detectEncoding(bytes: Uint8Array): Promise<string> {
  const { detect } = await import('chardetng-wasm/dist/chardetng_wasm.js');
  return detect(bytes);
}

/** Decodes a text file in whichever encoding it was saved. As the Encoding Standard says, a byte order mark wins. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  return legacyHookDecode(bytes, await detectEncoding(bytes));
}
