import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { encodeText } from '$lib/base/text';
import { MODES } from '$lib/domain/checkout';
import { byPath } from '$lib/domain/paths';
import type { Redactor } from '$lib/domain/secrets/redaction';
import { quotePath } from '$lib/git-hosts/patch-encoding';
import { readRedactor } from '$lib/store/device/secrets';
import type { Store } from '$lib/store/store';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import { toByteText } from '$lib/workspace/checkout/diff/byte-text';
import { patchOf } from '$lib/workspace/checkout/diff/diff';
import type { PatchFile, PatchSide } from '$lib/workspace/checkout/diff/git-format';
import { obtainEarlier, readSide } from './comparison';
import type { DiffFile, DiffSide } from './diff-file';

/** Most of the time goes into waiting for the database. */
const AT_ONCE = 32;

const BLANKED_NOTE = `This patch is not exact. Easel blanked out a stored key in the files below, so git apply
either refuses the patch or writes those files without the key.`;

export interface BuildOptions {
  /** Its host is asked for a file of the base that this device lacks. */
  tree?: WorkingTree;
  keepKeys?: boolean;
}

interface Patch {
  patch: Bytes;
  /** The files in whose part of the patch a stored key is blanked out. */
  redacted: string[];
}

/** A patch for `git apply`. It is whole or it fails. A move is a deletion and a new file. */
export async function buildPatch(
  store: Store,
  changes: readonly DiffFile[],
  { tree, keepKeys }: BuildOptions = {},
): Promise<Patch> {
  const files = await readFiles(store, changes, tree);
  const redacted: string[] = [];
  if (!keepKeys) {
    const redactor = await readRedactor(store);
    for (const [at, file] of files.entries()) {
      files[at] = await withoutKeys(file, redactor);
      if (files[at] !== file) redacted.push(file.path);
    }
  }
  const patch = await patchOf(files, { binary: true });
  if (redacted.length === 0) return { patch, redacted };
  // Git skips any text above the first file.
  const note = encodeText(
    `${BLANKED_NOTE}\n\n${redacted.map((path) => `  ${quotePath(path)}\n`).join('')}\n`,
  );
  return { patch: new Uint8Array(await new Blob([note, patch]).arrayBuffer()), redacted };
}

async function readFiles(
  store: Store,
  changes: readonly DiffFile[],
  tree?: WorkingTree,
): Promise<PatchFile[]> {
  const files = new Map<string, PatchFile>();
  const add = async (path: string, name: 'before' | 'after', side: DiffSide): Promise<void> => {
    const reading =
      name === 'before' ? obtainEarlier(store.blobs, side, tree) : readSide(store.blobs, side, 'later');
    const content = await reading.catch((cause: unknown) => {
      throw new Error(`No patch was made, because of ${path}. ${messageOf(cause)}`, { cause });
    });
    files.set(path, { ...files.get(path), path, [name]: { content, mode: side.mode ?? MODES.file } });
  };
  const addFile = ({ path, movedFrom = path, before, after }: DiffFile): Promise<unknown> =>
    Promise.all([before && add(movedFrom, 'before', before), after && add(path, 'after', after)]);
  for (let at = 0; at < changes.length; at += AT_ONCE)
    await Promise.all(changes.slice(at, at + AT_ONCE).map(addFile));
  return [...files.values()].sort(byPath);
}

/** Gives the file itself if its patch would show no key, as when the key is far from the changed lines. */
async function withoutKeys(file: PatchFile, redactor: Redactor): Promise<PatchFile> {
  const blank = (side?: PatchSide): PatchSide | undefined =>
    side && { ...side, content: redactor.bytes(side.content) };
  const blanked = { ...file, before: blank(file.before), after: blank(file.after) };
  if (blanked.before?.content === file.before?.content && blanked.after?.content === file.after?.content)
    return file;
  const textOf = async (each: PatchFile): Promise<string> =>
    toByteText(await patchOf([each], { binary: true })).replace(/^index .*/m, '');
  return (await textOf(blanked)) === (await textOf(file)) ? file : blanked;
}
