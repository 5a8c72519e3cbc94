/** 64 random bits as hex: short enough for a link, and safe in a path or a file name. */
export function newId(): string {
  return toHex(crypto.getRandomValues(new Uint8Array(8)));
}

export async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
