import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { checkFileSize, textOfFile } from '$lib/domain/files';
import { packBlob } from '$lib/store/blobs';
import type { PackedFile } from '$lib/workspace/files/add-folder';
import type { Zip, ZipEntry } from '$lib/workspace/formats/zip';
import { openArchive } from './entries';

export interface Listing {
  entries: Pick<ZipEntry, 'path' | 'type' | 'size'>[];
  /** Why the zip cannot be extracted, if its list of entries already shows that. */
  refusal?: string;
}

export async function listArchive(bytes: Bytes): Promise<Listing> {
  const zip = await openArchive(bytes);
  const entries = zip.entries.map(({ path, type, size }) => ({ path, type, size }));
  try {
    checkExtractable(zip);
    return { entries };
  } catch (error) {
    return { entries, refusal: messageOf(error) };
  }
}

/** Unpacks every file, ready to be stored. Links are left out. `onprogress` gets the share that is done, from 0 to 1. */
export async function unpackArchive(
  bytes: Bytes,
  onprogress: (share: number) => void,
): Promise<PackedFile[]> {
  const zip = await openArchive(bytes);
  checkExtractable(zip);
  const entries = zip.entries.filter(({ type }) => type === 'file');
  // An empty file takes time too, so each counts as a kilobyte more than it is.
  const workOf = ({ size }: ZipEntry): number => size + 1000;
  const total = entries.reduce((sum, entry) => sum + workOf(entry), 0);
  const files: PackedFile[] = [];
  let done = 0;
  let reported = 0;
  for (const entry of entries) {
    const content = await entry.bytes();
    const text = textOfFile(content);
    const blob = await packBlob(text ?? content);
    files.push({ path: entry.path, size: content.length, binary: text === undefined, blob });
    done += workOf(entry);
    if (done / total - reported >= 0.01) onprogress((reported = done / total));
  }
  return files;
}

function checkExtractable(zip: Zip): void {
  if (zip.entries.some(({ encrypted }) => encrypted)) throw new Error('It is protected by a password.');
  zip.checkSize();
  for (const { path, size } of zip.entries) checkFileSize(path, size);
}
