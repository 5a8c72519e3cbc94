import type { FileTable } from './file-table';
import { checkoutIn } from './stored-checkout';

/** Each content that a workspace's checkout names, in its base or an earlier one, with the path that had it. */
export function baseContents(table: FileTable): { path: string; hash: string }[] {
  const { files = [], history = [] } = checkoutIn(table) ?? {};
  const moved = history.flatMap(({ changes }) => changes.flatMap(({ before, after }) => [before, after]));
  return [
    ...[...files, ...moved].flatMap((file) => (file?.hash ? { path: file.path, hash: file.hash } : [])),
    ...table.downloads.value.map(({ id, hash }) => ({ path: id, hash })),
  ];
}
