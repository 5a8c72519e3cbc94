/** Files of a checkout's base that are not in the workspace still take up their paths, or a commit would replace them unseen. */
import type { Absence, Checkout } from '$lib/domain/checkout';
import { foldersOf } from '$lib/domain/paths';
import type { FileTable } from '$lib/store/documents/file-table';
import { checkoutIn } from '$lib/store/documents/stored-checkout';

type AbsentPaths = Map<string, Absence | 'folder'>;

const known = new WeakMap<object, { checkout: Checkout | undefined; paths: AbsentPaths }>();

/** What is absent at a path of the table, where a folder is one that holds absent files. */
export function absenceAt(table: FileTable, path: string): Absence | 'folder' | undefined {
  const checkout = checkoutIn(table);
  const downloads = table.downloads.value;
  let entry = known.get(downloads);
  if (!entry || entry.checkout !== checkout) {
    const paths: AbsentPaths = new Map();
    for (const { path, absence, sha } of checkout?.files ?? []) {
      if (!absence || absence === 'excluded' || (sha && table.downloads.get(path)?.sha === sha)) continue;
      for (const folder of foldersOf(path)) paths.set(folder, 'folder');
      paths.set(path, absence);
    }
    known.set(downloads, (entry = { checkout, paths }));
  }
  return entry.paths.get(path);
}

/** Throws if something absent is in the way of a new file. One that could be downloaded may be written over. */
export function checkNothingAbsent(table: FileTable, path: string, prefix: string): void {
  for (const place of [...foldersOf(path), path]) {
    const absence = absenceAt(table, place);
    if (!absence || (place === path ? absence === 'binary' || absence === 'large' : absence === 'folder'))
      continue;
    const kinds: Record<string, string> = { link: 'symbolic link', submodule: 'submodule', folder: 'folder' };
    throw new Error(
      `${prefix}${path} cannot be written, since the repository has a ${kinds[absence] ?? 'file that was left out'} at ${place}.`,
    );
  }
}
