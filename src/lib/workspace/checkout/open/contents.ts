import type { Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import type { BaseFile } from '$lib/domain/checkout';
import { textOfFile } from '$lib/domain/files';
import { blobId } from '$lib/git-hosts/object-id';
import { inflate, packHashed } from '$lib/store/blobs';
import { rememberObjects, type ObjectIds } from '$lib/store/object-ids';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import type { Store } from '$lib/store/store';
import type { PackedFile } from '../../files/add-folder';
import type { Volume } from '../../revisions/volume';

/** A file's content, ready to be stored. */
export type Content = Omit<PackedFile, 'path'>;

/** Files of a base that are not stored yet. */
export interface ReadFiles {
  files: BaseFile[];
  /** The content of each file that has a `hash`, by that hash. */
  contents: Map<string, Content>;
}

export async function packContent(bytes: Bytes): Promise<Content> {
  const binary = textOfFile(bytes) === undefined;
  return { size: bytes.length, binary, blob: await packHashed(bytes, await sha256(bytes), !binary) };
}

/** A Git object from a blob on this device, if the blob is still there and really is that object. */
export async function storedObject(
  { blobs }: Store,
  sha: string,
  hash: string | undefined,
): Promise<{ bytes: Bytes; content: Content } | undefined> {
  const blob = hash ? await blobs.row(hash) : undefined;
  const bytes = blob?.deflated ? await inflate(blob.data).catch(() => undefined) : blob?.data;
  if (!blob || !bytes || (await blobId(bytes)) !== sha) return undefined;
  return { bytes, content: { size: bytes.length, binary: textOfFile(bytes) === undefined, blob } };
}

/** Stores the contents as the volume's blobs, without making files of them. */
export function storeContents(volume: Volume, { files, contents }: ReadFiles): void {
  for (const { blob } of contents.values()) volume.store.blobs.putPacked(workspaceDoc(volume.id), blob);
  void rememberFiles(volume, files);
}

/** Lets later openings find these files on this device. It never fails, since that would only cost a download. */
export async function rememberFiles({ id, store }: Volume, files: BaseFile[]): Promise<void> {
  const objects: ObjectIds = new Map();
  for (const { sha, hash, absence } of files)
    if (sha && (hash ?? absence === 'binary') && !objects.get(sha)) objects.set(sha, hash ?? '');
  if (objects.size > 0) await rememberObjects(store, id, objects).catch(() => undefined);
}

/** Enough to keep the browser's other threads busy, and few enough that no task is long. */
const AT_ONCE = 16;

/** Does a job for each item, several at a time. It starts no further job after a failure or an abort. */
export async function forEachAtOnce<T>(
  items: readonly T[],
  job: (item: T) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  let next = 0;
  const work = async (): Promise<void> => {
    while (next < items.length) {
      signal?.throwIfAborted();
      await job(items[next++] as T);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => (next = items.length));
}
