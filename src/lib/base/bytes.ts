export type Bytes = Uint8Array<ArrayBuffer>;

/** A call takes only so many arguments. */
const BYTES_AT_ONCE = 0x2000;

const PICTURES = [
  { start: /^\x89PNG/, mediaType: 'image/png', extension: 'png' },
  { start: /^\xff\xd8\xff/, mediaType: 'image/jpeg', extension: 'jpg' },
  { start: /^GIF8/, mediaType: 'image/gif', extension: 'gif' },
  { start: /^RIFF.{4}WEBP/s, mediaType: 'image/webp', extension: 'webp' },
];

export interface PictureFormat {
  mediaType: string;
  extension: string;
}

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE)
    binary += String.fromCharCode(...bytes.subarray(at, at + BYTES_AT_ONCE));
  return btoa(binary);
}

/** Throws for text that is not Base64. */
export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array): boolean {
  if (a === b) return true;
  if (a?.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** The first bytes, a character each, for matching a file's signature. */
export function signatureOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 16));
}

/** Which of the formats that every model takes these bytes are in, whatever they are said to be. */
export function pictureFormatOf(bytes: Uint8Array): PictureFormat | undefined {
  const signature = signatureOf(bytes);
  return PICTURES.find(({ start }) => start.test(signature));
}
