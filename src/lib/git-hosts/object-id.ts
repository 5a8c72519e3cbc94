import type { Bytes } from '$lib/base/bytes';
import { toHex } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';

/** Git's id of a file's content: the SHA-1 hash of a short header and the content. */
export async function blobId(content: Bytes): Promise<string> {
  const header = encodeText(`blob ${content.length}\0`);
  // Joining them in a `Blob` would cost a round trip to the browser's process for each file.
  const object = new Uint8Array(header.length + content.length);
  object.set(header);
  object.set(content, header.length);
  return toHex(new Uint8Array(await crypto.subtle.digest('SHA-1', object)));
}
