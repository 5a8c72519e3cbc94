import { unpackText } from '$lib/store/blobs';
import type { BlobRow } from '$lib/store/database';
import { findMatches, type Matches } from './matching';

/** As `findMatches`, for the path of each file, and for its text if its stored row is given and can be read. */
function findInStored(
  files: { path: string; row?: BlobRow }[],
  pattern: RegExp,
  most: number,
  folded: boolean,
): Promise<{ inPath: number; inText?: Matches }[]> {
  return Promise.all(
    files.map(async ({ path, row }) => {
      const text = row && (await unpackText(row).catch(() => undefined));
      return {
        inPath: findMatches(path, pattern, 0, folded).count,
        inText: text === undefined ? undefined : findMatches(text, pattern, most, folded),
      };
    }),
  );
}

export const matchingJobs = { findMatches, findInStored };
