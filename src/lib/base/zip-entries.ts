import { BlobReader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core.js';

const HEADER_BYTES = 30;

/** Undefined for a zip that has lost its end, where the list of its entries is. */
export async function entriesOfZip(file: Blob): Promise<Entry[] | undefined> {
  const zip = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  const entries = await zip.getEntries().catch(() => undefined);
  // What is left may hold a whole zip, such as a Word file, whose list the reader then finds instead.
  return entries?.length && !entries.some(({ offset }) => offset < HEADER_BYTES) ? undefined : entries;
}
