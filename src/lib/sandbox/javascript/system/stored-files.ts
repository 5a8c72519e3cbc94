/*
 * JavaScript cannot wait for a read. Where Easel can wait in the script's place, it fetches what will be needed. Anywhere
 * else, a file that is not at hand ends the process, which is started again once the file has come.
 */
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { ContentReader, type ReaderState } from '../../content-reader';
import { isStored, type StoredFile } from '../../contents';
import { resolvePath } from '../../resolve-path';
import { codedError } from './errors';
import { call, ENDED, sendLast } from './parent';
import { recorded } from './replay';
import { volume } from './volume';

const QUOTED_NAME = /(?<=['"`])[^'"`\n]{1,200}(?=['"`])/g;

let reader = new ContentReader();

export function readStoredFilesFrom(state: ReaderState): void {
  const readRows = async (file: StoredFile): Promise<ReaderState['rows']> =>
    new Map([[file.path, await call('readRow', file)]]);
  reader = new ContentReader({ readRows, readPack: () => call('readPack') }, state);
  volume.readStored = readNow;
}

/** Lets these files be read without a restart. */
export async function fetchFiles(paths: string[]): Promise<void> {
  for (const path of paths) {
    const file = storedAt(path);
    if (file) await reader.fetch(file);
  }
}

/** Fetches the files on this device that a module's strings name, since it is likely to read them. */
export function fetchNamedFiles(code: string, folder: string): Promise<void> {
  if (reader.hasWholePack) return Promise.resolve();
  const names = new Set(code.match(QUOTED_NAME));
  const paths = [...names].flatMap((name) => [volume.cwd, folder].map((from) => resolvePath(from, name)));
  return fetchFiles(paths.filter((path) => !storedAt(path)?.absence));
}

/** Await it before anything that a second start could not repeat, such as a request. */
export function fetchAllFiles(): Promise<void> {
  return reader.loadPack('whole');
}

/** As `fetchAllFiles`, for a moment at which the script cannot wait. */
export function restartWithAllFiles(): void {
  if (!reader.hasWholePack) restart('pack');
}

function storedAt(path: string): StoredFile | undefined {
  const content = volume.find(path)?.content;
  return isStored(content) ? content : undefined;
}

function readNow(file: StoredFile): Bytes {
  if (reader.mustFetch(file)) restart(file);
  try {
    return reader.readNow(file);
  } catch (error) {
    throw codedError('EIO', messageOf(error));
  }
}

function restart(need: StoredFile | 'pack'): never {
  sendLast({ type: 'needs-restart', need, recording: recorded() });
  throw ENDED;
}
