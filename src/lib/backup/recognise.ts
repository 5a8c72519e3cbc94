import { entriesOfZip } from '$lib/base/zip-entries';
import { MANIFEST } from './layout';

export type RestorableKind = 'backup' | 'unsaved-work';

/** The offset of the first entry's name in a zip. A backup's first entry is its manifest. */
const FIRST_NAME_AT = 30;

/** True for a truncated backup too, so that restoring can say what is wrong with it. */
async function isBackup(file: Blob): Promise<boolean> {
  if ((await file.slice(FIRST_NAME_AT, FIRST_NAME_AT + MANIFEST.length).text()) === MANIFEST) return true;
  // A backup that was unpacked and zipped again has its entries in any order, perhaps in a folder.
  const entries = (await entriesOfZip(file)) ?? [];
  return entries.some(({ filename }) => filename.split('/').at(-1) === MANIFEST);
}

/** Tells a backup from a file of unsaved work. Returns undefined for a file that Easel did not write. */
export async function restorableKindOf(file: Blob): Promise<RestorableKind | undefined> {
  if (/^\s*\{\s*"(documents|contents)"\s*:\s*\[/.test(await file.slice(0, 200).text())) return 'unsaved-work';
  return (await isBackup(file)) ? 'backup' : undefined;
}
