/**
 * Streams carry bytes, as a string of one character each, while words and variables are text. In text, a byte that
 * is not UTF-8 is a lone surrogate from U+DC80 up, as with Python's `surrogateescape`, so it is written back as it was.
 */

const BEYOND_ASCII = /[\u0080-\uffff]/;
export const RAW_BYTE = /([\udc80-\udcff])/u;
const SEQUENCE_OR_BYTE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
/** How many arguments one call may safely take. */
const SLICE = 8192;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export function fromArray(array: Uint8Array): string {
  let bytes = '';
  for (let start = 0; start < array.length; start += SLICE)
    bytes += Reflect.apply(String.fromCharCode, null, array.subarray(start, start + SLICE));
  return bytes;
}

export function toArray(bytes: string): Uint8Array {
  const array = new Uint8Array(bytes.length);
  for (let index = 0; index < bytes.length; index++) array[index] = bytes.charCodeAt(index);
  return array;
}

export function toBytes(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text;
  return text
    .split(RAW_BYTE)
    .map((part, index) =>
      index % 2 ? String.fromCharCode(part.charCodeAt(0) & 0xff) : fromArray(encoder.encode(part)),
    )
    .join('');
}

/** Text in which each byte is a character, as in the C locale. */
export const toRawText = (bytes: string): string =>
  bytes.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));

export function toText(bytes: string): string {
  if (!BEYOND_ASCII.test(bytes)) return bytes;
  return (
    decoded(bytes) ??
    bytes.replace(SEQUENCE_OR_BYTE, (raw) => (raw.length > 1 && decoded(raw)) || toRawText(raw))
  );
}

function decoded(bytes: string): string | undefined {
  try {
    return decoder.decode(toArray(bytes));
  } catch {
    return undefined;
  }
}
