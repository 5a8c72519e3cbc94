import type { Blobs } from '$lib/store/blobs';
import type { Block } from '$lib/workspace/checkout/diff/hunks';
import { compareFile, readSide, type Comparison } from '../../comparison';
import type { DiffFile } from '../../diff-file';
import { standingsIn, type Standing } from '../../standing';
import { TextDiff } from '../../text-diff';

export interface ShownDiff<File extends DiffFile> {
  /** The file as it was compared, which is what a Revert applies to. */
  file: File;
  comparison: Comparison;
  text?: TextDiff;
  /** What has become of each block, if the file has been edited since. */
  standings?: Map<Block, Standing>;
}

export async function loadDiff<File extends DiffFile>(
  blobs: Blobs,
  file: File,
  presentHash?: string | null,
): Promise<ShownDiff<File>> {
  const comparison = await compareFile(blobs, file);
  const text = comparison.blocks && (await TextDiff.of(comparison, comparison.blocks));
  if (!text || !presentHash || presentHash === file.after?.hash) return { file, comparison, text };
  const standings = await standingsIn(await readSide(blobs, { hash: presentHash }, 'present'), comparison);
  return { file, comparison, text, standings: new Map(standings.map((each) => [each.block, each])) };
}
