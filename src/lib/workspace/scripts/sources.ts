/* Where the content of each file of a run comes from: this device's storage, or a repository's host. */
import type { Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import { isDownloadable, type BaseFile } from '$lib/domain/checkout';
import type { WorkspaceFile } from '$lib/domain/files';
import { foldersOf } from '$lib/domain/paths';
import type { HostOptions } from '$lib/git-hosts/host';
import { blobId } from '$lib/git-hosts/object-id';
import type { Row, StoredFile } from '$lib/sandbox/contents';
import { absentFiles, executablesOf } from '../checkout/changes';
import type { WorkingTree } from '../checkout/checkout';
import type { Workspace } from '../files/workspace';

export interface Source {
  file: StoredFile;
  /** The content's hash, or Git's id for an absent file. */
  key: string;
  absent?: { tree: WorkingTree; base: BaseFile };
}

/** A batch is small enough that reading it is a short task. */
const BATCH_FILES = 200;
const BATCH_BYTES = 4 * 2 ** 20;

/** The absent files that runs have read, by Git's id. They are kept while the workspace is open. */
const downloads = new WeakMap<Workspace, Map<string, Blob>>();

/** The workspace's files, and after them the files of its repository that can be downloaded. */
export function listSources(files: WorkspaceFile[], tree: WorkingTree | undefined): Source[] {
  const executables = tree ? executablesOf(tree) : new Set();
  const present = files.map(({ path, revision: { hash, size } }): Source => {
    return { key: hash, file: executables.has(path) ? { path, size, executable: true } : { path, size } };
  });
  const missing = tree ? absentFiles(tree).filter(isDownloadable) : [];
  if (!tree || missing.length === 0) return present;

  // A file or folder that was made since may have taken an absent file's place.
  const paths = new Set(files.map(({ path }) => path));
  const folders = new Set(files.flatMap(({ path }) => foldersOf(path)));
  const isFree = (path: string): boolean =>
    !paths.has(path) && !folders.has(path) && !foldersOf(path).some((folder) => paths.has(folder));
  const absent = missing.map((base): Source => {
    const path = tree.prefix + base.path;
    const file = { path, size: base.size, executable: executables.has(path), absence: base.absence };
    return { file, key: base.sha ?? path, absent: { tree, base } };
  });
  return [...present, ...absent.filter(({ file }) => isFree(file.path))];
}

export function* inBatches(sources: Source[]): Generator<Source[]> {
  let batch: Source[] = [];
  let bytes = 0;
  for (const source of sources) {
    if (batch.length === BATCH_FILES || (batch.length > 0 && bytes + source.file.size > BATCH_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(source);
    bytes += source.file.size;
  }
  if (batch.length > 0) yield batch;
}

/** Whether reading it needs no download from the repository's host. */
export function isAtHand(workspace: Workspace, { key, absent }: Source): boolean {
  return !absent || downloads.get(workspace)?.has(key) === true;
}

export async function readSource(
  workspace: Workspace,
  source: Source,
  options?: HostOptions,
): Promise<Bytes> {
  const { key, absent } = source;
  if (!absent) return workspace.volume.store.blobs.get(key);
  const kept = downloads.get(workspace) ?? new Map<string, Blob>();
  downloads.set(workspace, kept);
  const blob = kept.get(key);
  if (blob) return new Uint8Array(await blob.arrayBuffer());
  const { readBaseFile } = await import('../checkout/download/download');
  const bytes = await readBaseFile(absent.tree, absent.base, options);
  kept.set(key, new Blob([bytes]));
  return bytes;
}

/** Reads one batch without inflating it, which is left to the worker. A file that cannot be read gives the reason. */
export async function readRows(
  workspace: Workspace,
  sources: Source[],
  options?: HostOptions,
): Promise<PromiseSettledResult<Row>[]> {
  const rows = await workspace.volume.store.blobs.rows(sources.map(({ key }) => key));
  return Promise.allSettled(
    sources.map(async (source, at) => {
      const { data, deflated = false } = rows[at] ?? { data: await readSource(workspace, source, options) };
      return { data, deflated };
    }),
  );
}

export async function hasContent({ file, key, absent }: Source, bytes: Bytes): Promise<boolean> {
  return file.size === bytes.length && key === (await (absent ? blobId(bytes) : sha256(bytes)));
}
