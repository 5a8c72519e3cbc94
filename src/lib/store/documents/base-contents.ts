import type { FileTable } from './file-table';

/** Each content that a workspace's checkout names, in its base or an earlier one, with the path that had it. */
export function baseContents({ checkout, downloads }: FileTable): { path: string; hash: string }[] {
  const files = checkout.value.flatMap(({ files, history }) => [
    ...files,
    ...history.flatMap(({ changes }) => changes.flatMap(({ before, after }) => [before, after])),
  ]);
  return [
    ...files.flatMap((file) => (file?.hash ? { path: file.path, hash: file.hash } : [])),
    ...downloads.value.map(({ id, hash }) => ({ path: id, hash })),
  ];
}
