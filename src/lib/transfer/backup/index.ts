import { BlobReader, ZipReader } from '@zip.js/zip.js/lib/zip-core.js';
import { MANIFEST } from './layout';

/** A backup starts with its manifest, whose name follows the fixed part of a zip's first header. */
const FIRST_NAME_AT = 30;

/** True for a truncated backup too, so that restoring can say what is wrong with it. */
export async function isBackup(file: Blob): Promise<boolean> {
  if ((await file.slice(FIRST_NAME_AT, FIRST_NAME_AT + MANIFEST.length).text()) === MANIFEST) return true;
  // One that was unpacked and zipped again has its entries in any order, perhaps in a folder.
  const entries = await new ZipReader(new BlobReader(file)).getEntries().catch(() => []);
  return entries.some(({ filename }) => filename.split('/').at(-1) === MANIFEST);
}
