import { BlobReader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core.js';

const HEADER_BYTES = 30;

/** Lists a zip's entries. Returns undefined for a truncated zip, since the list is stored at the end. */
export async function entriesOfZip(file: Blob): Promise<Entry[] | undefined> {
  const zip = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  const entries = await zip.getEntries().catch(() => undefined);
  // A truncated zip can contain a whole one, such as a Word file, and the reader would then list that one's
  // entries.
  return entries?.length && !entries.some(({ offset }) => offset < HEADER_BYTES) ? undefined : entries;
}
