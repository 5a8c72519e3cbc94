/** Easel cannot upload to Git LFS, and a plain blob in the place of a pointer would stay in the repository's history. */
import { listOf } from '$lib/agent/shorten';
import { messageOf } from '$lib/base/errors';
import { MODES } from '$lib/domain/checkout';
import { blobId } from '$lib/git-hosts/object-id';
import { changesOf, type ChangedFile } from '$lib/workspace/checkout/changes';
import { baseOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import { readBaseFile } from '$lib/workspace/checkout/download/download';
import { ignoreRulesOf } from '$lib/workspace/checkout/ignored';
import { ATTRIBUTES, lfsRules } from './attributes';
import { mapFiles } from '../map-files';

const IN_LFS = `${ATTRIBUTES} puts it in Git LFS, to which Easel cannot upload. Download it, and commit it with Git`;
const POINTER_START = 'version https://git-lfs.github.com/spec/v1';
const MAX_POINTER_BYTES = 1024;

/** By path, why each of these changes is held back. The attributes are those of the base with these changes. */
export async function lfsObstacles(tree: WorkingTree, changes: ChangedFile[]): Promise<Map<string, string>> {
  const { blobs } = tree.volume.store;
  const [base, changed] = [baseOf(tree), new Map(changes.map((change) => [change.path, change]))];
  const isInLfs = lfsRules(async (path) => {
    const [change, file] = [changed.get(path), base.get(path)];
    if (change) return change.after ? blobs.text(change.after.hash) : '';
    // Git does not follow a link of this name.
    if (!file || file.mode === MODES.link || file.mode === MODES.submodule) return '';
    return new TextDecoder().decode(await readBaseFile(tree, file));
  });
  const ids = new Set(tree.checkout.files.map(({ sha }) => sha));
  const isKnownPointer = async (hash: string): Promise<boolean> =>
    (await blobs.text(hash)).startsWith(POINTER_START) && ids.has(await blobId(await blobs.get(hash)));

  const obstacles = await mapFiles(changes, async ({ path, after }): Promise<[string, string][]> => {
    // LFS itself leaves an empty file as it is.
    if (!after?.size) return [];
    try {
      if (!(await isInLfs(path))) return [];
    } catch (error) {
      const cause = messageOf(error).replace(/\.$/, '');
      return [[path, `It may belong in Git LFS, and ${ATTRIBUTES} could not be read. ${cause}`]];
    }
    const isMoved = after.size < MAX_POINTER_BYTES && (await isKnownPointer(after.hash).catch(() => false));
    return isMoved ? [] : [[path, IN_LFS]];
  });
  return new Map(obstacles.flat());
}

/** Tells a model which of the changes belong in LFS, and whether there is any other. */
export async function heldForLfs(tree: WorkingTree): Promise<{ note: string; isAll: boolean } | undefined> {
  const changes = changesOf(tree);
  const [obstacles, isIgnored] = await Promise.all([lfsObstacles(tree, changes), ignoreRulesOf(tree)]);
  const held = [...obstacles].flatMap(([path, why]) =>
    why === IN_LFS && !isIgnored(path) ? tree.prefix + path : [],
  );
  if (held.length === 0) return undefined;
  return {
    note: `Held back: ${listOf(held)}. ${ATTRIBUTES} puts such files in Git LFS, to which Easel cannot upload. They have to be downloaded, and committed with Git.`,
    isAll: held.length === changes.length,
  };
}
