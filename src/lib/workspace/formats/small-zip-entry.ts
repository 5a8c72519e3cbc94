import type { Entry } from '@zip.js/zip.js/lib/zip-core.js';
import { inflateSync } from 'fflate';
import type { Bytes } from '$lib/base/bytes';
import { crc32 } from '$lib/base/crc32';

const SMALL_BYTES = 32 * 1024;
/** The size of the header that comes before each entry's name and data. */
export const HEADER_BYTES = 30;
const [STORED, DEFLATED] = [0, 8];

/**
 * Unpacks a small entry at once. The zip library sets up several streams for each entry, which costs far more than
 * unpacking a source file. Whatever is large, unusual or damaged gives undefined, and is left to the library.
 */
export function unpackSmall(zip: Bytes, entry: Entry): Bytes | undefined {
  const { offset, compressionMethod: method, compressedSize, uncompressedSize: size } = entry;
  if (Math.max(size, compressedSize) > SMALL_BYTES || ![STORED, DEFLATED].includes(method)) return undefined;
  try {
    const header = new DataView(zip.buffer, zip.byteOffset + offset, HEADER_BYTES);
    const [nameBytes, extraBytes] = [header.getUint16(26, true), header.getUint16(28, true)];
    const start = offset + HEADER_BYTES + nameBytes + extraBytes;
    const data = zip.subarray(start, start + compressedSize);
    // One byte of further room shows whether it is larger than it says.
    const content = method === STORED ? data : inflateSync(data, { out: new Uint8Array(size + 1) });
    return content.length === size && crc32([content]) === entry.crc32 ? new Uint8Array(content) : undefined;
  } catch {
    return undefined;
  }
}
