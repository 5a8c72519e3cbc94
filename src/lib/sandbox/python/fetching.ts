import type { PyodideAPI } from 'pyodide';
import type { ContentReader } from '../content-reader';
import { isStored } from '../contents';
import type { FileTree } from '../runtime';
import type { WatchedFolder } from './watched-folder';

/** What `easel/stored.py` calls to get a run's files. */
export function fetchingFor(
  pyodide: PyodideAPI,
  files: FileTree,
  folder: WatchedFolder,
  reader: ContentReader,
): object {
  return {
    lacks_files: () => [...files.values()].some((file) => isStored(file) && !reader.isPacked(file)),
    has_whole_pack: () => reader.hasWholePack,
    load_whole_pack: () => reader.loadPack('whole'),
    has_compiled_package: () =>
      Object.values(pyodide.lockfile.packages).some(
        ({ name, file_name }) => name in pyodide.loadedPackages && !file_name.endsWith('-none-any.whl'),
      ),
    /** A replay must wait at the same points each time, so for one it ignores whether the file has been fetched. */
    find_fetch(path: string, isReplay: boolean): (() => Promise<void>) | undefined {
      const file = folder.findUnopened(path);
      const waits = file && (isReplay ? !reader.isPacked(file) : reader.mustFetch(file));
      return waits ? () => reader.fetch(file) : undefined;
    },
  };
}
