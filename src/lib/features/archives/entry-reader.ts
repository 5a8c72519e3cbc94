import type { Bytes } from '$lib/base/bytes';
import type { ZipEntry, ZipLimits } from '$lib/workspace/formats/zip';
import { openAsWritten } from './entries';

export type ListedEntry = Pick<ZipEntry, 'path' | 'type' | 'size' | 'executable'>;

export interface EntryReader {
  open(zip: Blob, limits: ZipLimits): Promise<ListedEntry[]>;
  /** Unpacks the entry with this place in the list. */
  read(index: number): Promise<Bytes>;
}

/** Keeps a zip open, so that only the wanted entries are unpacked. */
export function entryReader(): EntryReader {
  let entries: ZipEntry[] = [];
  return {
    async open(zip, limits) {
      ({ entries } = await openAsWritten(new Uint8Array(await zip.arrayBuffer()), limits));
      return entries.map(({ path, type, size, executable }) => ({ path, type, size, executable }));
    },
    read: (index) => (entries[index] as ZipEntry).bytes(),
  };
}
