import type { Bytes } from '$lib/base/bytes';
import { toHex } from '$lib/base/ids';

/** Git's id of a file's content: the SHA-1 hash of a short header and the content. */
export async function blobId(content: Bytes): Promise<string> {
  const object = await new Blob([`blob ${content.length}\0`, content]).arrayBuffer();
  return toHex(new Uint8Array(await crypto.subtle.digest('SHA-1', object)));
}
