/** Says what undoing some changes would mean, before the user decides. Changes are given oldest first. */
import { groupBy } from '$lib/base/group-by';
import type { BaseChange } from '$lib/domain/checkout';
import { isEditable, type FileChange, type WorkspaceFile } from '$lib/domain/files';
import { workingTreeOf } from './checkout/checkout';
import type { Workspace } from './files/workspace';
import { isProse, startMerge } from './merging/merge';

type Steps = [FileChange, ...FileChange[]];

/** False once the changes have been undone, reverted or written over, so that undoing them would change no file. */
export async function canUndo(workspace: Workspace, changes: FileChange[]): Promise<boolean> {
  for (const steps of groupBy(changes, ({ id }) => id).values())
    if (await stands(workspace, steps as Steps)) return true;
  return false;
}

async function stands(workspace: Workspace, steps: Steps): Promise<boolean> {
  const [first, last = first] = [steps[0], steps.at(-1)];
  const file = workspace.get(first.id);
  const isNew = first.before === null;
  // Undo is what tells the user that an erased file cannot come back.
  if (!file) return !isNew;
  if (isNew && file.deleted) return false;
  if (isNew ? file.revision.hash === last.hash : file.deleted && last.hash === null) return true;
  if (file.path === last.path && last.path !== (first.movedFrom ?? first.path)) return true;

  const [before, after] = [first.before ?? first.hash, last.hash ?? last.before];
  const since = workspace.revisions(file.id).filter(({ number }) => number >= last.revision);
  if (!before || !after || since.findLast(({ hash }) => hash === before || hash === after)?.hash === before)
    return false;
  // An undo is a revision of the user's. It need not restore the earlier content, since it keeps later edits.
  if (file.revision.hash === after || !since.some(({ author }) => author === 'user')) return true;
  return isEditable(file.revision) && wouldMerge(workspace, file, after, before).catch(() => true);
}

async function wouldMerge(
  { volume }: Workspace,
  file: WorkspaceFile,
  from: string,
  to: string,
): Promise<boolean> {
  const { blobs } = volume.store;
  const [base, present, incoming] = await Promise.all([
    blobs.text(from),
    blobs.text(file.revision.hash),
    blobs.text(to),
  ]);
  return (await startMerge(base, present, incoming, isProse(file)))().text !== present;
}

/** Those of the changes that a commit made here has taken to the repository's host. */
export function pushedChanges(workspace: Workspace, changes: FileChange[]): FileChange[] {
  const tree = workingTreeOf(workspace);
  if (!tree) return [];
  const lastCommitted = new Map<string, BaseChange>(
    tree.checkout.history
      .flatMap((move) => (move.kind === 'commit' ? move.changes : []))
      .map((change) => [tree.prefix + change.path, change]),
  );
  return changes.filter(({ id, path, hash, before, movedFrom, revision }) => {
    const revisions = workspace.revisions(id);
    if (movedFrom || hash === null) {
      const { before: deleted, after } = lastCommitted.get(movedFrom ?? path) ?? {};
      if (!after && revisions.some((each) => each.hash === deleted?.hash)) return true;
      if (hash === null) return false;
    }
    // The commit may hold a later revision, under a later name. It lacks the change if that was undone before.
    const { after } = lastCommitted.get(movedFrom ? path : (workspace.get(id)?.path ?? path)) ?? {};
    const since = revisions.filter(({ number }) => number >= revision).map((each) => each.hash);
    const at = since.indexOf(after?.hash ?? '');
    return at >= 0 && (!!movedFrom || !since.slice(0, at + 1).includes(before ?? ''));
  });
}
