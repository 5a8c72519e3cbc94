import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { encodingHint } from './encoding-hint';

/** The label, for a `TextDecoder`, of the encoding that the bytes are most likely in. */
export async function detectEncoding(bytes: Uint8Array): Promise<string> {
  const { EncodingDetector } = await import('chardetng-wasm/dist/chardetng_wasm.js');
  const detector = EncodingDetector.new();
  try {
    detector.feed(bytes);
    return detector.guess(encodingHint(), true);
  } finally {
    detector.free();
  }
}

/** Decodes a text file in whichever encoding it was saved. As the Encoding Standard says, a byte order mark wins. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  return legacyHookDecode(bytes, await detectEncoding(bytes));
}
