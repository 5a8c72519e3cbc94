import type { Bytes } from '$lib/base/bytes';
import { exactText, splitLines } from '$lib/base/text';
import type { BaseFile } from '$lib/domain/checkout';
import type { Blobs } from '$lib/store/blobs';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import { fromByteText, isBinary, toByteText } from '$lib/workspace/checkout/diff/byte-text';
import { compareTexts } from '$lib/workspace/checkout/diff/diff';
import type { Block } from '$lib/workspace/checkout/diff/hunks';
import type { DiffFile, DiffSide } from './diff-file';

/** Larger files are not compared by lines, except for a patch. */
export const MAX_COMPARED_BYTES = 10_000_000;

/** Two contents, with the lines that differ if both are text. */
export interface Comparison {
  before: Bytes;
  after: Bytes;
  blocks?: Block[];
}

/** Reads and compares a file's two sides. A side that is missing, or was never downloaded, counts as empty. */
export async function compareFile(blobs: Blobs, file: DiffFile): Promise<Comparison> {
  const [before, after] = await Promise.all([
    readSide(blobs, file.before, 'earlier'),
    readSide(blobs, file.after, 'later'),
  ]);
  return { before, after, blocks: await compareLines(before, after) };
}

export async function readSide(blobs: Blobs, side: DiffSide | undefined, name: string): Promise<Bytes> {
  if (!side?.hash) return new Uint8Array();
  if (side.read) return side.read();
  return blobs.get(side.hash).catch((cause: unknown) => {
    const problem = side.pruned
      ? 'has been pruned or erased'
      : 'is not on this device. It may not have synced yet';
    throw new Error(`The ${name} content ${problem}.`, { cause });
  });
}

/** Like `readSide`, but asks the repository's host for a file of the base that this device lacks. */
export async function obtainEarlier(
  blobs: Blobs,
  side?: DiffSide | BaseFile,
  tree?: WorkingTree,
): Promise<Bytes> {
  if (!tree || !side || !('path' in side)) return readSide(blobs, side, 'earlier');
  const { readBaseFile } = await import('$lib/workspace/checkout/download/download');
  return readBaseFile(tree, side);
}

/** Undefined if either content is binary or too large. */
export async function compareLines(before: Bytes, after: Bytes): Promise<Block[] | undefined> {
  if ([before, after].some((content) => isBinary(content) || content.length > MAX_COMPARED_BYTES))
    return undefined;
  return compareTexts(toByteText(before), toByteText(after));
}

/** A content's lines as a person reads them. They are numbered as in its bytes, whatever its encoding. */
export async function readableLines(content: Bytes): Promise<{ lines: string[]; encoding: string }> {
  const text = exactText(content);
  if (text !== undefined) return { lines: splitLines(text), encoding: 'UTF-8' };
  const { detectEncoding } = await import('$lib/base/encoding');
  const encoding = await detectEncoding(content);
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return {
    lines: splitLines(toByteText(content)).map((line) => decoder.decode(fromByteText(line))),
    encoding,
  };
}
