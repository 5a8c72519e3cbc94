/** Yjs encodes a value field by field, in one task, so a checkout's thousands of files are stored as one text. */
import type { BaseFile, Checkout } from '$lib/domain/checkout';
import type { FileTable } from './file-table';

export interface StoredCheckout extends Omit<Checkout, 'files'> {
  id: string;
  /** The files as JSON, without their hashes. */
  listing: string;
  /** Each file's hash, or an empty string. Backups and prunings recognise a hash only as a value of its own. */
  hashes: string[];
}

const ID = 'checkout';

const unpacked = new WeakMap<StoredCheckout, Checkout>();

/** It gives the same object until the checkout changes. */
export function checkoutIn(table: FileTable): Checkout | undefined {
  const stored = table.checkout.get(ID);
  if (stored && !unpacked.has(stored)) {
    const { listing, hashes, ...rest } = stored;
    const files = JSON.parse(listing) as BaseFile[];
    for (const [at, file] of files.entries()) if (hashes[at]) file.hash = hashes[at];
    // It may come from someone else's backup, and the name that the user sees must be where a commit goes.
    unpacked.set(stored, { ...rest, name: rest.remote?.repository ?? rest.name, files });
  }
  return stored && unpacked.get(stored);
}

/** The workspace must already refer to the blob of every `hash` in it (`blobs.keep`), or backups and sync would miss them. */
export function putCheckout(table: FileTable, { files, ...rest }: Checkout): void {
  const listing = JSON.stringify(files.map((file) => ({ ...file, hash: undefined })));
  table.checkout.put({ ...rest, id: ID, listing, hashes: files.map(({ hash }) => hash ?? '') });
}
