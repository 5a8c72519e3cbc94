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
/** A script may only measure or move a file that it names, so no more than this is fetched on a guess. */
const NAMED_BYTES = 32 * 2 ** 20;
/** Signs of code that a second start may not repeat: its waits can end in another order, and its keys and marks differ. */
const UNREPEATABLE = /\b(setTimeout|setInterval|timers|subtle|performance\.(mark|measure))\b|\bimport\s*\(/;

let reader = new ContentReader();
let namedRoom = NAMED_BYTES;
/** What the modules so far have shown. */
const signs = { usesFs: false, isUnrepeatable: false };

export function readStoredFilesFrom(state: ReaderState): void {
  const readRows = async (file: StoredFile): Promise<ReaderState['rows']> =>
    new Map([[file.path, await call('readRow', file)]]);
  // Without a pack the script worker has no stored files, and a restart would bring none.
  reader = new ContentReader(state.pack && { readRows, readPack: () => call('readPack') }, state);
  volume.readStored = readNow;
}

/** Lets these files be read without a restart. */
export async function fetchFiles(paths: string[]): Promise<void> {
  for (const path of paths) {
    const file = storedAt(path);
    if (file) await reader.fetch(file);
  }
}

/**
 * Fetches the files on this device that a module's strings name. If a restart could go wrong, it fetches all on this
 * device, and downloads the named ones.
 */
export async function fetchLikelyReads(code: string, folder: string): Promise<void> {
  signs.usesFs ||= /\bfs\b/.test(code);
  signs.isUnrepeatable ||= UNREPEATABLE.test(code);
  const mustNotRestart = signs.usesFs && signs.isUnrepeatable;
  if (mustNotRestart) await fetchAllFiles();
  else if (reader.hasWholePack) return;
  const names = new Set(code.match(QUOTED_NAME));
  for (const path of [...names].flatMap((name) =>
    [volume.cwd, folder].map((from) => resolvePath(from, name)),
  )) {
    const file = storedAt(path);
    if (!file || (file.absence && !mustNotRestart)) continue;
    if (file.size > namedRoom || !reader.mustFetch(file)) continue;
    namedRoom -= file.size;
    await reader.fetch(file);
  }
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
