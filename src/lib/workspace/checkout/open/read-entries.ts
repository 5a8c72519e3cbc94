import type { Bytes } from '$lib/base/bytes';
import { groupBy } from '$lib/base/group-by';
import { exactText } from '$lib/base/text';
import { MODES, type Absence, type BaseFile } from '$lib/domain/checkout';
import { fileKindOf } from '$lib/domain/file-kinds';
import { MAX_FILE_BYTES } from '$lib/domain/files';
import type { GitHost, TreeEntry } from '$lib/git-hosts/host';
import { knownObjects } from '$lib/store/object-ids';
import type { Store } from '$lib/store/store';
import { forEachAtOnce, packContent, storedObject, type Content, type ReadFiles } from './contents';
import { checkTotalSize, isUsablePath, LARGE_BYTES } from './limits';

export interface ReadOptions {
  signal?: AbortSignal;
  /** Gets how many of the files have been read. */
  onProgress?(done: number, total: number): void;
}

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:[\da-f]{64}\nsize \d+\n$/;

/**
 * Turns a commit's entries into files of a base, in the same order. Each content comes from this device if it is there,
 * and otherwise from the host, once. Nothing is stored: see `storeContents`.
 */
export async function readEntries(
  store: Store,
  host: GitHost,
  commit: string,
  entries: TreeEntry[],
  { signal, onProgress }: ReadOptions = {},
): Promise<ReadFiles> {
  const bySha = groupBy(
    entries.filter((entry) => !absenceOf(entry)),
    ({ sha }) => sha,
  );
  const wanted = [...bySha.values()].map(([first]) => first as TreeEntry);
  checkTotalSize('The repository', wanted);

  const found = new Map<string, Content | Absence>();
  const total = [...bySha.values()].flat().length;
  let done = 0;
  async function take({ sha }: TreeEntry, bytes?: Bytes, packed?: Content): Promise<void> {
    if (!bytes) found.set(sha, 'binary');
    else found.set(sha, isLfsPointer(bytes) ? 'lfs' : (packed ?? (await packContent(bytes))));
    onProgress?.((done += bySha.get(sha)?.length ?? 0), total);
  }

  onProgress?.(0, total);
  const known = await knownObjects(store);
  const takeFromDevice = async (entry: TreeEntry): Promise<void> => {
    const hash = known.get(entry.sha);
    if (entry.size === 0) return take(entry, new Uint8Array());
    if (hash === '') return take(entry);
    const stored = await storedObject(store, entry.sha, hash);
    if (stored) await take(entry, stored.bytes, stored.content);
  };
  await forEachAtOnce(wanted, takeFromDevice, signal);

  const missing = wanted.filter(({ sha }) => !found.has(sha));
  if (missing.length > 0)
    for await (const batch of host.readMany(commit, missing))
      await forEachAtOnce(batch, ({ entry, content }) => take(entry, content), signal);
  signal?.throwIfAborted();

  const contents = new Map<string, Content>();
  const files = entries.map((entry): BaseFile => {
    const { path, mode, size, sha } = entry;
    const content = absenceOf(entry) ?? found.get(sha);
    if (!content) throw new Error(`The host did not send ${path}. Try again.`);
    if (typeof content === 'string') return { path, mode, size, sha, absence: content };
    contents.set(content.blob.hash, content);
    return { path, mode, size: content.size, sha, hash: content.blob.hash };
  });
  return { files, contents };
}

/** Why an entry is not read now, as far as the listing shows. */
function absenceOf({ path, mode, size }: TreeEntry): Absence | undefined {
  if (mode === MODES.submodule) return 'submodule';
  if (mode === MODES.link) return 'link';
  if (!isUsablePath(path)) return 'name';
  if (size > MAX_FILE_BYTES) return 'too-large';
  if (fileKindOf({ path })?.binary && size > 0 && !hasPointersSize(size)) return 'binary';
  return size > LARGE_BYTES ? 'large' : undefined;
}

/** A pointer varies only in the digits of the size that it states. */
function hasPointersSize(size: number): boolean {
  return size >= 126 && size <= 140;
}

function isLfsPointer(bytes: Bytes): boolean {
  return hasPointersSize(bytes.length) && LFS_POINTER.test(exactText(bytes) ?? '');
}
