import { nextTask } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { sha256 } from '$lib/base/ids';
import { isDownloadable } from '$lib/domain/checkout';
import type { FileChange } from '$lib/domain/files';
import { normalisePath } from '$lib/domain/paths';
import type { FileChanges } from '$lib/sandbox/changes';
import { storedHashes } from '$lib/store/blob-queries';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { workingTreeOf } from '../checkout/checkout';
import { absentContents, isUndownloaded, obtainOriginal } from '../checkout/download/lookup';
import type { Workspace } from '../files/workspace';

/** A file as the script found it. */
export interface Original {
  id: string;
  path: string;
  hash: string;
  binary?: boolean;
}

export interface SavedChanges {
  changes: FileChange[];
  notes: string[];
}

/** A script's changes, with all that is needed to save them in one commit. */
interface Prepared extends FileChanges<Bytes> {
  workspace: Workspace;
  originals: Original[];
}

/** How long saving waits for a repository's host, since Stop cannot end a save. */
export const DOWNLOAD_MS = 120_000;
const FILES_PER_TASK = 100;

/** Loads what `saveChanges` will need, such as contents that only another device has, so that its commit is not held up. */
export async function prepareToSave(
  workspace: Workspace,
  originals: Original[],
  changes: FileChanges<Bytes>,
): Promise<Prepared> {
  const prepared = {
    workspace,
    originals: [...originals],
    changed: changes.changed,
    refused: [...changes.refused],
  };
  await addDownloaded(prepared);
  await workspace.checkpoint();
  const { store } = workspace.volume;
  const needed = originals.flatMap((before) => {
    const now = workspace.get(before.id);
    if (!now || now.deleted || now.revision.binary || !changes.changed.get(before.path)) return [];
    const isMerged = now.revision.hash !== before.hash && isKept(workspace, before);
    return isMerged ? [now.revision.hash, before.hash] : now.revision.hash;
  });
  const stored = new Set(await storedHashes(store, needed));
  for (const hash of needed) if (!stored.has(hash)) await store.blobs.get(hash);
  return prepared;
}

/** Adds the originals of the changed files that were absent when the run began, and are in the workspace now. */
async function addDownloaded(prepared: Prepared): Promise<void> {
  const { workspace, originals, changed } = prepared;
  const tree = workingTreeOf(workspace);
  if (!tree || changed.size === 0) return;
  const { prefix, checkout, volume } = tree;
  const known = new Set(originals.map(({ path }) => path));
  const absent = checkout.files.filter((file) => isDownloadable(file) && changed.has(prefix + file.path));
  await downloadDeleted(
    prepared,
    absent.map(({ path }) => prefix + path).filter((path) => changed.get(path) === null),
  );
  for (const { path, sha } of absent) {
    const [file, download] = [workspace.find(prefix + path), volume.table.downloads.get(path)];
    // The hash is the download's, so an edit that was made since is merged, or stops a deletion.
    if (file && !known.has(file.path) && download && download.sha === sha)
      originals.push({ id: file.id, path: file.path, hash: download.hash, binary: file.revision.binary });
  }
}

/** An absent file has to be downloaded to count as deleted, and so that Undo can bring it back. If that fails, it stays. */
async function downloadDeleted(prepared: Prepared, paths: string[]): Promise<void> {
  const { workspace } = prepared;
  const absent = paths.filter((path) => isUndownloaded(workspace, path));
  if (absent.length === 0) return;
  const signal = AbortSignal.timeout(DOWNLOAD_MS);
  for (const [at, path] of absent.entries()) {
    try {
      await obtainOriginal(workspace, path, signal);
    } catch (error) {
      const staying = new Set(absent.slice(at));
      const which = path + (staying.size > 1 ? ` and ${staying.size - 1} more` : '');
      prepared.refused.push(
        `Not deleted, as a file has to be downloaded first: ${which}. ${messageOf(error)}`,
      );
      prepared.changed = new Map([...prepared.changed].filter(([each]) => !staying.has(each)));
      return;
    }
  }
}

/**
 * Merges a script's changes with whatever happened since it started, in one commit. With `marked`, they are marked for
 * the user to keep or revert.
 */
export async function saveChanges(
  { workspace, originals, changed, refused }: Prepared,
  marked = false,
): Promise<SavedChanges> {
  const saved: SavedChanges = { changes: [], notes: [...refused] };
  const known = new Map(originals.map((file) => [file.path, file]));
  const deletionsFirst = [...changed].sort(([, a], [, b]) => Number(a !== null) - Number(b !== null));
  async function saveAll(): Promise<void> {
    for (const [at, [path, content]] of deletionsFirst.entries()) {
      // Deletions wait for nothing, so thousands would make one long task.
      if (at % FILES_PER_TASK === FILES_PER_TASK - 1) await nextTask();
      try {
        if (content) await write(workspace, path, content, known.get(path), saved, marked);
        else remove(workspace, known.get(path), saved);
      } catch (error) {
        saved.notes.push(`${path} was not saved. ${messageOf(error)}`);
      }
    }
    await countAsDownloaded(workspace, changed);
  }
  await workspace.volume.store.atomically(() => workspace.inBulk(saveAll));
  return saved;
}

/** A file that was never downloaded, and now has the bytes that the base names, no longer differs from the base. */
async function countAsDownloaded(workspace: Workspace, changed: Prepared['changed']): Promise<void> {
  const tree = workingTreeOf(workspace);
  if (!tree) return;
  const { checkout, prefix, volume } = tree;
  const isOriginal = absentContents(workspace);
  for (const { path, sha } of checkout.files.filter(isDownloadable)) {
    const bytes = changed.get(prefix + path);
    if (!sha || !bytes || !(await isOriginal(prefix + path, bytes))) continue;
    const hash = await sha256(bytes);
    if (workspace.find(prefix + path)?.revision.hash !== hash) continue;
    await volume.store.blobs.keep(workspaceDoc(volume.id), hash);
    const replacedBy = volume.table.index.value.byPath.get(path)?.id;
    volume.table.downloads.put({ id: path, sha, hash, replacedBy });
  }
}

async function write(
  workspace: Workspace,
  path: string,
  content: Bytes,
  before: Original | undefined,
  saved: SavedChanges,
  marked: boolean,
): Promise<void> {
  const now = before && workspace.get(before.id);
  // It may have been renamed meanwhile.
  const wanted = now && !now.deleted ? now.path : normalisePath(path);
  const exists = workspace.find(wanted) ?? isUndownloaded(workspace, wanted);
  const target = exists ? wanted : workspace.freePath(wanted);
  if (target !== wanted) saved.notes.push(`${wanted} was saved as ${target}, since its name is taken.`);
  const present = workspace.find(target)?.revision.hash;
  const raced = present !== undefined && present !== before?.hash;
  const base = raced ? await baseOf(workspace, before) : before?.hash;
  const { change, conflict } = await workspace.write(target, content, {
    author: 'script',
    marked,
    base: before?.binary ? undefined : base,
  });
  saved.changes.push(change);
  if (conflict) {
    saved.notes.push(
      `The same lines of ${target} were edited since the run began. Those edits stay, and the file offers the script's version.`,
    );
  } else if (raced && change.hash !== present && (before?.binary || change.added === undefined)) {
    saved.notes.push(
      `${target} was changed since the run began and cannot be merged. That version is in its revisions.`,
    );
  }
}

/** The hash of the base for a merge. The base is empty if the file was new to the script, or its revision has been pruned. */
async function baseOf(workspace: Workspace, before: Original | undefined): Promise<string> {
  return before && isKept(workspace, before) ? before.hash : workspace.volume.putBlob('');
}

function isKept(workspace: Workspace, { id, hash }: Original): boolean {
  return workspace.revisions(id).some((revision) => revision.hash === hash);
}

function remove(workspace: Workspace, before: Original | undefined, saved: SavedChanges): void {
  const now = before && workspace.get(before.id);
  if (!now || now.deleted) return;
  if (now.revision.hash === before.hash) saved.changes.push(workspace.delete(now.id));
  else saved.notes.push(`${now.path} was edited since the run began, so it was not deleted.`);
}
