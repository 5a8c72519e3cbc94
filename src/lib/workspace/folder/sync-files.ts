import { messageOf } from '$lib/base/errors';
import { sha256 } from '$lib/base/ids';
import type { WorkspaceFile } from '$lib/domain/files';
import { isSavedToolOutput } from '../files/tool-output';
import { readUpload } from '../files/upload';
import type { Workspace } from '../files/workspace';
import { readFromDisk, readStamps, stampOf, writeToDisk, type Folder } from './disk';
import type { Editor } from './editors';
import { isExcluded } from './scan';

/** What this device remembers of a linked folder. */
export interface FolderLink {
  folder: Folder;
  editor?: Editor;
  /** By path, the content that both sides last had. `stamp` is the size and time of the file on disk at the last check. */
  agreed: Map<string, { hash: string; stamp?: string }>;
  /** Files in the folder that the user chose to leave out. */
  declined: Set<string>;
}

/** A difference that the user must resolve. "Here" is the workspace, and "there" is the disk. */
export type Conflict =
  | { kind: 'clash' | 'deleted-here' | 'deleted-there'; path: string }
  | { kind: 'failed'; path: string; message: string };

/**
 * Carries changes both ways, and updates `link.agreed`. It deletes nothing, and overwrites only what it has read. With
 * `unresolved`, it looks only at those conflicts and at what has changed in the workspace, which spares reading the disk.
 */
export async function syncFiles(
  workspace: Workspace,
  link: FolderLink,
  unresolved?: Conflict[],
): Promise<Conflict[]> {
  const conflicts: Conflict[] = [];
  const present = new Map(workspace.files.value.map(({ path, revision }) => [path, revision.hash]));
  const paths = new Set([...present.keys(), ...link.agreed.keys()]);
  const unchanged = [...present].flatMap(([path, hash]) =>
    link.agreed.get(path)?.hash === hash ? path : [],
  );
  const stamps = unresolved ? undefined : await readStamps(link.folder, unchanged);
  const revisited = new Set(unresolved?.map(({ path }) => path));
  for (const path of unchanged) {
    const { stamp } = link.agreed.get(path) ?? {};
    if (stamps ? stamp && stamp === stamps.get(path) : !revisited.has(path)) paths.delete(path);
  }
  for (const path of paths) {
    if (isExcluded(path)) continue;
    try {
      if (isSavedToolOutput(workspace.find(path))) continue;
      const kind = await syncFile(workspace, link, path);
      if (kind) conflicts.push({ kind, path });
    } catch (error) {
      conflicts.push({ kind: 'failed', path, message: messageOf(error) });
    }
  }
  return conflicts;
}

async function syncFile(
  workspace: Workspace,
  link: FolderLink,
  path: string,
): Promise<Exclude<Conflict['kind'], 'failed'> | undefined> {
  const onDisk = await readFromDisk(link.folder, path);
  const file = workspace.find(path);
  const agreed = link.agreed.get(path);
  if (!file) return onDisk ? 'deleted-here' : void link.agreed.delete(path);
  if (!onDisk) return agreed ? 'deleted-there' : void (await push(workspace, link, file));

  const stamp = stampOf(onDisk);
  if (stamp !== agreed?.stamp) {
    const bytes = await readUpload(onDisk);
    const hash = await sha256(bytes);
    if (hash !== agreed?.hash && hash !== file.revision.hash) {
      // A merge needs the content that both sides last had, which is gone once Deleted files has been emptied.
      if (!agreed || !(await isStored(workspace, agreed.hash))) return 'clash';
      await workspace.write(path, bytes, { author: 'folder', base: agreed.hash });
      // After a merge no revision has this content, and it is the base of the next one.
      if (workspace.find(path)?.revision.hash !== hash) await workspace.volume.putBlob(bytes);
      link.agreed.set(path, { hash, stamp });
      return syncFile(workspace, link, path);
    }
    link.agreed.set(path, { hash, stamp });
  }
  // The file on disk is not overwritten while a proposal from it awaits the user's review.
  const undecided = workspace.proposals(file.id).some(({ author }) => author === 'folder');
  if (file.revision.hash !== link.agreed.get(path)?.hash && !undecided) await push(workspace, link, file);
}

function isStored({ volume }: Workspace, hash: string): Promise<boolean> {
  return volume.store.blobs.get(hash).then(
    () => true,
    () => false,
  );
}

/**
 * Call it before deleting a file on disk. If the file was edited there since the last sync, that version is kept in
 * Deleted files.
 */
export async function keepLastEdit(workspace: Workspace, link: FolderLink, path: string): Promise<void> {
  const onDisk = await readFromDisk(link.folder, path);
  const bytes = onDisk && (await readUpload(onDisk));
  if (!bytes || (await sha256(bytes)) === link.agreed.get(path)?.hash) return;
  const { change } = await workspace.write(workspace.freePath(path), bytes, { author: 'folder' });
  workspace.delete(change.id);
  await workspace.volume.store.saved();
}

async function push(
  workspace: Workspace,
  link: FolderLink,
  { path, revision }: WorkspaceFile,
): Promise<void> {
  await writeToDisk(link.folder, path, await workspace.volume.store.blobs.get(revision.hash));
  link.agreed.set(path, { hash: revision.hash });
}

/** Brings in a file that the workspace does not have, or takes the folder's content as a new revision. */
export async function pull(workspace: Workspace, link: FolderLink, path: string): Promise<void> {
  const onDisk = await readFromDisk(link.folder, path);
  if (!onDisk) return;
  const { change } = await workspace.write(path, await readUpload(onDisk), { author: 'folder' });
  // A new file is stored byte for byte, so the disk need not be read again.
  const stamp = change.before === null ? stampOf(onDisk) : undefined;
  if (change.hash) link.agreed.set(path, { hash: change.hash, stamp });
}
