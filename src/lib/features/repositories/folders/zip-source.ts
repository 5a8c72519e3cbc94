import { messageOf } from '$lib/base/errors';
import type { EntryReader } from '$lib/features/archives/entry-reader';
import { folderOfPaths, type SourceFolder } from './sources';

const MAX_ZIP_BYTES = 500 * 2 ** 20;
/** A zip may also hold `.git` and `node_modules`, whose many entries are listed but never unpacked. */
const LIMITS = { entries: 100_000, unpackedBytes: MAX_ZIP_BYTES };

/** A zip as a folder. If all its files are in one folder, it is that folder. */
export async function zipFolder(zip: File, reader: EntryReader): Promise<SourceFolder> {
  function fail(cause: unknown): never {
    throw new Error(`${zip.name} cannot be opened. ${messageOf(cause)}`, { cause });
  }

  if (zip.size > MAX_ZIP_BYTES)
    fail(new Error(`It is larger than the limit of ${MAX_ZIP_BYTES / 2 ** 20} MB.`));
  const entries = await reader.open(zip, LIMITS).catch(fail);
  const files = entries.map(({ path, type, size, executable }, index) => ({
    path: path.replace(/(?<=^|\/)\.?\//g, ''),
    open: () => ({ size, executable, link: type === 'link', bytes: () => reader.read(index).catch(fail) }),
  }));
  const top = /^[^/]+\//.exec(files[0]?.path ?? '')?.[0] ?? '';
  const isWrapped = files.every(({ path }) => path.startsWith(top));
  return folderOfPaths(zip.name.replace(/(?<=.)\.zip$/i, ''), files, isWrapped ? top : '');
}
