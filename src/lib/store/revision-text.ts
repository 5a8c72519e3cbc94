import type { Revision } from '$lib/domain/files';
import { applyPatches } from '$lib/domain/patch';
import type { Blobs } from './blobs';
import type { FileTable } from './documents/file-table';

/** The text of a revision that is not binary, whether it is stored whole or as a patch. */
export async function revisionText(blobs: Blobs, table: FileTable, revision: Revision): Promise<string> {
  const [whole, ...patched] = table.chain(revision);
  if (!whole) throw new Error('This revision was made from one that has been pruned.');
  return applyPatches(
    await blobs.storedText(whole.hash),
    patched.map(({ patch = [] }) => patch),
  );
}
