export type Bytes = Uint8Array<ArrayBuffer>;

/** Bytes are converted in chunks, because a function call takes a limited number of arguments. */
const CHUNK_BYTES = 0x2000;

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
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    binary += String.fromCharCode(...bytes.subarray(at, at + CHUNK_BYTES));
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

/** Detects PNG, JPEG, GIF or WebP from the first bytes. These are the formats that every model takes. */
export function pictureFormatOf(bytes: Uint8Array): PictureFormat | undefined {
  const signature = signatureOf(bytes);
  return PICTURES.find(({ start }) => start.test(signature));
}

/** Detects a HEIC photo from its first bytes, since phones sometimes give one the name of a JPEG. */
export function isHeic(bytes: Uint8Array): boolean {
  return /ftyp(hei|hev|mif1)/.test(signatureOf(bytes));
}
