/** Adds or removes thousands of new files at once. Writing them one by one would list the workspace again for each. */
import { nextTask } from '$lib/base/async';
import { newId } from '$lib/base/ids';
import {
  checkFileCount,
  type FileOrigin,
  type FileState,
  type Revision,
  type RevisionAuthor,
} from '$lib/domain/files';
import { normalisePath, PROJECT_FOLDER } from '$lib/domain/paths';
import type { packBlob } from '$lib/store/blobs';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { revisionId } from '$lib/store/documents/revision-list';
import { checkoutIn } from '$lib/store/documents/stored-checkout';
import type { Volume } from '../revisions/volume';
import type { Workspace } from './workspace';

export interface PackedFile {
  /** Its path inside the folder. */
  path: string;
  size: number;
  binary: boolean;
  blob: Awaited<ReturnType<typeof packBlob>>;
  origin?: FileOrigin;
}

export interface AddedFolder {
  /** Without a slash at the end. */
  path: string;
  files: FileState[];
}

/** The page gets a turn after this many files. */
const BATCH_FILES = 250;

/**
 * Adds a user's files as a new folder of `volume`, in one commit, and as untrusted text like an upload. It never
 * replaces a file: a name that is taken gets a suffix. It fails, or obeys `signal`, only before anything has changed.
 */
export function addFolder(
  workspace: Workspace,
  volume: Volume,
  name: string,
  files: PackedFile[],
  signal?: AbortSignal,
): Promise<AddedFolder> {
  return volume.queue.run(async () => {
    signal?.throwIfAborted();
    if (volume.deleted.value) throw new Error('Its workspace has been deleted. Reload to go on.');
    checkFileCount(volume.table.index.value.byPath.size + files.length);
    const folder = freeFolder(workspace, name);
    const prefix = volume === workspace.volume ? '' : PROJECT_FOLDER;
    const placed = files.map((file) => ({
      ...file,
      id: newId(),
      path: normalisePath(`${folder}/${file.path}`),
    }));
    const inner = placed.map((file) => ({ ...file, path: file.path.slice(prefix.length) }));
    await volume.store.atomically(() => createFiles(volume, inner, 'user'));
    return { path: folder, files: placed.map(({ id, path, blob }) => ({ id, path, hash: blob.hash })) };
  });
}

/** Creates files at paths that are known to be free. Call it inside the volume's queue and `atomically`. */
export async function createFiles(
  volume: Volume,
  files: (PackedFile & { id: string })[],
  author: RevisionAuthor,
  time = Date.now(),
): Promise<void> {
  await volume.inBulk(async () => {
    for (let at = 0; at < files.length; at += BATCH_FILES) {
      if (at > 0) await nextTask();
      volume.table.doc.transact(() => {
        for (const file of files.slice(at, at + BATCH_FILES)) create(volume, file, author, time);
      });
    }
  });
}

/** Moves the folder's files to Deleted files, in one commit. Returns how many stayed because they have changed since. */
export async function removeFolder(workspace: Workspace, { files }: AddedFolder): Promise<number> {
  await workspace.checkpoint();
  const present = files.filter(({ id }) => workspace.get(id) && !workspace.get(id)?.deleted);
  const unchanged = present.filter(({ id, hash }) => workspace.get(id)?.revision.hash === hash);
  async function remove(): Promise<void> {
    for (let at = 0; at < unchanged.length; at += BATCH_FILES) {
      if (at > 0) await nextTask();
      const batch = unchanged.slice(at, at + BATCH_FILES);
      const { doc } = workspace.volumeOf(batch[0]?.id ?? '').table;
      doc.transact(() => batch.forEach(({ id }) => workspace.delete(id)));
    }
  }
  await workspace.volume.store.atomically(() => workspace.inBulk(remove));
  return present.length - unchanged.length;
}

/** Letter case is ignored, because the disk of a linked folder may ignore it. The project's folder is always taken, and so are a checkout's absent files. */
export function freeFolder(workspace: Workspace, name: string): string {
  const inBase = workspace.volumes.flatMap((volume) => {
    const prefix = volume === workspace.volume ? '' : PROJECT_FOLDER;
    const files = checkoutIn(volume.table)?.files ?? [];
    return files.flatMap(({ path, absence }) => (absence ? prefix + path : []));
  });
  const taken = [...workspace.files.value.map(({ path }) => path), ...inBase];
  const paths = [PROJECT_FOLDER, ...taken.map((path) => `${path.toLowerCase()}/`)];
  const isTaken = (folder: string): boolean =>
    paths.some((path) => path.startsWith(`${folder.toLowerCase()}/`));
  let folder = name;
  for (let copy = 2; isTaken(folder); copy++) folder = `${name}-${copy}`;
  return folder;
}

function create(
  { id: volume, table, store }: Volume,
  { id, path, size, binary, blob, origin }: PackedFile & { id: string },
  author: RevisionAuthor,
  time: number,
): void {
  const first = { file: id, number: 1, hash: blob.hash };
  const revision: Revision = {
    ...first,
    id: revisionId(first),
    size,
    ...(binary && { binary }),
    author,
    time,
  };
  store.blobs.putPacked(workspaceDoc(volume), blob);
  table.records.put({ id, path, origin, createdAt: time });
  table.revisions.put(revision);
}
