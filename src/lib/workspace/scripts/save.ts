import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import type { FileChange } from '$lib/domain/files';
import { normalisePath } from '$lib/domain/paths';
import type { FileChanges } from '$lib/sandbox/changes';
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

/** Loads what `saveChanges` will need, such as contents that only another device has, so that its commit is not held up. */
export async function prepareToSave(workspace: Workspace, originals: Original[]): Promise<void> {
  await workspace.checkpoint();
  const { blobs } = workspace.volume.store;
  for (const before of originals) {
    const now = workspace.get(before.id);
    if (!now || now.deleted || now.revision.binary) continue;
    await blobs.get(now.revision.hash);
    if (now.revision.hash !== before.hash && isKept(workspace, before)) await blobs.get(before.hash);
  }
}

/**
 * Merges a script's changes with whatever happened since it started, in one commit. Call `prepareToSave` first. With
 * `marked`, they are marked for the user to keep or revert.
 */
export async function saveChanges(
  workspace: Workspace,
  originals: Original[],
  { changed, refused }: FileChanges,
  marked = false,
): Promise<SavedChanges> {
  const saved: SavedChanges = { changes: [], notes: [...refused] };
  const known = new Map(originals.map((file) => [file.path, file]));
  const deletionsFirst = [...changed].sort(([, a], [, b]) => Number(a !== null) - Number(b !== null));
  const save = async (): Promise<void> => {
    for (const [path, content] of deletionsFirst) {
      try {
        if (content) await write(workspace, path, content, known.get(path), saved, marked);
        else remove(workspace, known.get(path), saved);
      } catch (error) {
        saved.notes.push(`${path} was not saved. ${messageOf(error)}`);
      }
    }
  };
  await workspace.volume.store.atomically(() => workspace.inBulk(save));
  return saved;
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
  const target = workspace.find(wanted) ? wanted : workspace.freePath(wanted);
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
