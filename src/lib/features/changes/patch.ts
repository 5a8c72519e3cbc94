import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { MODES } from '$lib/domain/checkout';
import { readRedactor } from '$lib/store/device/secrets';
import type { Store } from '$lib/store/store';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import { patchOf } from '$lib/workspace/checkout/diff/diff';
import type { PatchFile } from '$lib/workspace/checkout/diff/git-format';
import { obtainEarlier, readSide } from './comparison';
import type { DiffFile, DiffSide } from './diff-file';

/** Most of the time goes into waiting for the database. */
const AT_ONCE = 32;

/**
 * A patch for `git apply`, and the paths of the files in which a stored key was blanked out. It is whole or it fails.
 * A move is a deletion and a new file.
 */
export async function buildPatch(
  store: Store,
  files: readonly DiffFile[],
  tree?: WorkingTree,
): Promise<{ patch: Bytes; redacted: string[] }> {
  const redactor = await readRedactor(store);
  const byPath = new Map<string, PatchFile>();
  const redacted = new Set<string>();
  const add = async (path: string, name: 'before' | 'after', side: DiffSide): Promise<void> => {
    const reading =
      name === 'before' ? obtainEarlier(store.blobs, side, tree) : readSide(store.blobs, side, 'later');
    const original = await reading.catch((cause: unknown) => {
      throw new Error(`No patch was made, because of ${path}. ${messageOf(cause)}`, { cause });
    });
    const content = redactor.bytes(original);
    if (content !== original) redacted.add(path);
    byPath.set(path, { ...byPath.get(path), path, [name]: { content, mode: side.mode ?? MODES.file } });
  };
  const addFile = async ({ path, movedFrom = path, before, after }: DiffFile): Promise<void> => {
    if (before) await add(movedFrom, 'before', before);
    if (after) await add(path, 'after', after);
  };
  for (let at = 0; at < files.length; at += AT_ONCE)
    await Promise.all(files.slice(at, at + AT_ONCE).map(addFile));
  const sorted = [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  return { patch: await patchOf(sorted, { binary: true }), redacted: [...redacted] };
}
