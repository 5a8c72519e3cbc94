import type { Bytes } from '$lib/base/bytes';

/** Git's id of a file's content: the SHA-1 hash of a short header and the content. */
export async function blobId(content: Bytes): Promise<string> {
  const object = await new Blob([`blob ${content.length}\0`, content]).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-1', object));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
