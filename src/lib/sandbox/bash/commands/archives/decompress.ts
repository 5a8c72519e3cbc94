import { FlateErrorCode, Gunzip, type FlateError } from 'fflate';
import type { Bytes } from '$lib/base/bytes';
import { joinBytes } from '../common/binary';
import { TooLargeError, type UnpackLimit } from '../common/unpack-limit';
import { crc32 } from '$lib/base/crc32';

/** This much input gives at most a thousand times as much output. */
const STEP_BYTES = 8192;
const TRAILER_BYTES = 8;
const DAMAGED = 'the compressed data is damaged or incomplete';

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 8;
}

/** Unlike a browser's `DecompressionStream`, this reads gzip files that were joined, or padded with zeros. */
export function decompress(input: Bytes, unpackLimit: UnpackLimit): Bytes {
  if (!isGzip(input)) throw new Error('not in gzip format');
  const view = new DataView(input.buffer, input.byteOffset, input.length);
  const parts: Uint8Array[] = [];
  let memberStart = 0;

  /** The present member's checksum and size must come just before one of these offsets. */
  function checkTrailer(ends: number[]): void {
    const member = parts.slice(memberStart);
    const [crc, size] = [crc32(member), member.reduce((sum, part) => sum + part.length, 0)];
    const matches = (end: number): boolean =>
      end <= input.length &&
      view.getUint32(end - TRAILER_BYTES, true) === crc &&
      view.getUint32(end - 4, true) === size;
    if (!ends.some(matches)) throw new Error(DAMAGED);
    memberStart = parts.length;
  }

  const gunzip = new Gunzip((part) => {
    unpackLimit.addBytes(part.length);
    parts.push(part);
  });
  gunzip.onmember = (offset) => checkTrailer([offset]);
  try {
    for (let at = 0; at < input.length; at += STEP_BYTES)
      gunzip.push(input.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= input.length);
  } catch (error) {
    if (error instanceof TooLargeError) throw error;
    // Padding is taken for the header of a further member.
    if ((error as FlateError).code !== FlateErrorCode.InvalidHeader)
      throw new Error(DAMAGED, { cause: error });
  }
  const paddingStart = Math.max(TRAILER_BYTES, input.findLastIndex((byte) => byte !== 0) + 1);
  checkTrailer(Array.from({ length: TRAILER_BYTES + 2 }, (_, zeros) => paddingStart + zeros));
  return joinBytes(parts);
}
