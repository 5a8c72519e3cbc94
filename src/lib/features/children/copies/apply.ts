import { messageOf } from '$lib/base/errors';
import { isEditable, type FileChange } from '$lib/domain/files';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { obtainOriginal } from '$lib/workspace/checkout/download/lookup';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { Session } from '$lib/workspace/session';
import { readBase, childDifferences, setBase } from './changes';
import { pathInChild } from './layout';
import { counterpartOf } from './undone-changes';
import type { FileDifference } from './versions';

export interface ApplyResult {
  changes: FileChange[];
  /** What could not simply be merged, and what became of it. */
  conflicts: (FileDifference & { message: string })[];
}

/**
 * Applies an isolated child's changes to its parent's files by three-way merge, in one transaction. An applied change
 * is not offered again unless it is undone.
 */
export async function applyChanges(child: Session, target: Workspace): Promise<ApplyResult> {
  const { store } = target.volume;
  await target.checkpoint();
  const differences = await childDifferences(child, target);
  // Contents are fetched first, so that a failed fetch changes nothing and a slow one does not hold up the transaction.
  for (const difference of differences) {
    const { path, before, after } = difference;
    // A repository's file has to be downloaded to be deleted, merged or restored.
    if (before && (!after || hasDownloaded(child, path))) await obtainOriginal(target, path);
    const present = counterpartOf(difference, target)?.revision;
    const merged = present && isEditable(present) ? [before, present] : [];
    if (after) for (const content of [after, ...merged]) if (content) await store.blobs.get(content.hash);
  }
  return store.atomically(() => applyAll(differences, child, target));
}

function hasDownloaded(child: Session, path: string): boolean {
  return child.workspace.volume.table.downloads.get(pathInChild(child, path)) !== undefined;
}

/** The hash of what the workspace has downloaded for a path of its repository. */
function downloadAt(workspace: Workspace, path: string): string | undefined {
  const tree = workingTreeOf(workspace);
  if (!tree || !path.startsWith(tree.prefix)) return undefined;
  return tree.volume.table.downloads.get(path.slice(tree.prefix.length))?.hash;
}

async function applyAll(
  differences: FileDifference[],
  child: Session,
  target: Workspace,
): Promise<ApplyResult> {
  const applied: ApplyResult = { changes: [], conflicts: [] };
  const base = new Map((await readBase(child, target))?.map((version) => [version.path, version]));
  await target.checkpoint();
  // Unless a stored base holds a downloaded file, its deletion would be offered again.
  if (differences.some(({ path, after }) => !after && hasDownloaded(child, path)))
    await setBase(child, (await readBase(child)) ?? []);
  // Deletions go first, since a folder may take a file's place.
  for (const difference of differences.toSorted((a, b) => Number(!!a.after) - Number(!!b.after))) {
    const { path, after } = difference;
    try {
      const { change, message } = await applyOne(difference, child.workspace, target);
      if (change) applied.changes.push(change);
      if (message) applied.conflicts.push({ ...difference, message });
      if (after) base.set(path, after);
      else base.delete(path);
    } catch (error) {
      applied.conflicts.push({ ...difference, message: `${path} was not applied. ${messageOf(error)}` });
    }
  }
  await setBase(child, [...base.values()]);
  return applied;
}

async function applyOne(
  difference: FileDifference,
  source: Workspace,
  target: Workspace,
): Promise<{ change?: FileChange; message?: string }> {
  const { path, before, after } = difference;
  const present = counterpartOf(difference, target);
  if (present?.revision.hash === after?.hash) return {};
  // The child may have written over a file that only the parent has downloaded.
  const original = before?.hash ?? (present && downloadAt(target, path));
  const untouched = present?.revision.hash === original;
  if (!after) {
    if (present && untouched) return { change: target.delete(present.id) };
    return { message: `The child deleted ${path}, but it has changed here since, so it stays.` };
  }

  const content = await target.volume.store.blobs.get(after.hash);
  const write = (to: string, base?: string): ReturnType<Workspace['write']> =>
    target.write(to, content, {
      author: 'agent',
      source: 'child',
      base,
      origin: source.get(after.id)?.origin,
    });
  if (!present) {
    const { change } = await write(path);
    return { change, message: before && `${path} was deleted here. The child changed it, so it is back.` };
  }
  const incoming = source.get(after.id)?.revision;
  if (!untouched && !(incoming && isEditable(incoming) && isEditable(present.revision))) {
    const { change } = await write(target.freePath(path));
    return {
      change,
      message: `Both changed ${path}, which cannot be merged. The child’s version is ${change.path}.`,
    };
  }
  const { change, conflict } = await write(present.path, original ?? (await target.volume.putBlob('')));
  const message = `Both changed the same lines of ${present.path}. Those lines stay as they were here, and the file offers the child’s version.`;
  return { change, message: conflict ? message : undefined };
}
