import { isDownloadable, type BaseFile } from '$lib/domain/checkout';
import { foldersOf } from '$lib/domain/paths';

/**
 * Says why no patch can hold a file, if its place was left out of the base. Easel does not know what the user's own
 * copy has there, and one wrong guess makes `git apply` refuse the whole patch.
 */
export function describeLeftOut(base: ReadonlyMap<string, BaseFile>, path: string): string | undefined {
  const file = foldersOf(`${path}/_`)
    .flatMap((place) => base.get(place) ?? base.get(`${place}/`) ?? [])
    .find((each) => each.absence && !isDownloadable(each));
  if (!file) return undefined;
  return file.path === path ? 'Replaces a file that was left out' : 'In a folder that was left out';
}
