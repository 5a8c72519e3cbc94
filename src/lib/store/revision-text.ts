import type { Revision } from '$lib/domain/files';
import { applyPatches } from '$lib/domain/patch';
import type { Blobs } from './blobs';
import type { FileTable } from './file-table';

/** The text of a revision that is not binary, whether it is stored whole or as a patch. */
export async function revisionText(blobs: Blobs, table: FileTable, revision: Revision): Promise<string> {
  const [whole, ...patched] = table.revisions.chain(revision);
  if (!whole) throw new Error('This revision was made from one that has been pruned.');
  return applyPatches(
    await blobs.storedText(whole.hash),
    patched.map(({ patch = [] }) => patch),
  );
}

/** The contents that canvases and proposals name, whatever becomes of the revisions that had them. */
export function namedContents({ canvases, proposals }: FileTable): Set<string> {
  return new Set([
    ...canvases.value.map(({ hash }) => hash),
    ...proposals.value.flatMap(({ hash, base }) => [hash, base]),
  ]);
}

/** A workspace's map of the times at which revisions were deleted. An update that adds to it may take a patch's parent away. */
export const PRUNINGS = 'prunings';
