/** Finds the changes of a child that were applied and then undone in the parent, so that they are offered again. */
import { exactText } from '$lib/base/text';
import { isEditable, type WorkspaceFile } from '$lib/domain/files';
import { deletedFiles } from '$lib/workspace/files/deleted-files';
import type { Workspace } from '$lib/workspace/files/workspace';
import { isProse, startMerge } from '$lib/workspace/merging/merge';
import type { FileDifference, FileVersion } from './versions';

/** The parent's file that a change belongs to. It is looked up by id first, since the parent may have renamed it. */
export function counterpartOf(
  { path, before }: FileDifference,
  target: Workspace,
): WorkspaceFile | undefined {
  const same = before && target.get(before.id);
  return same && !same.deleted ? same : target.find(path);
}

/** The newest of `bases`, which comes first, with an earlier version of each file whose change `target` has undone. */
export async function baseAfterUndo(bases: FileVersion[][], target: Workspace): Promise<FileVersion[]> {
  const [latest = new Map<string, FileVersion>(), ...earlier] = bases.map(
    (base) => new Map(base.map((version) => [version.path, version])),
  );
  const versions: FileVersion[] = [];
  const paths = new Set(bases.flat().map((version) => version.path));
  for (const path of paths) {
    const after = latest.get(path);
    const steps = earlier
      .map((base): FileDifference => ({ path, before: base.get(path), after }))
      .filter(({ before }) => before?.hash !== after?.hash);
    const undone = await findUndone(steps, target, paths);
    const version = undone ? undone.before : after;
    if (version) versions.push(version);
  }
  return versions;
}

/** Which of the applied changes to one file the parent has undone, if any. Each step leads from an earlier base. */
async function findUndone(
  steps: FileDifference[],
  target: Workspace,
  paths: Set<string>,
): Promise<FileDifference | undefined> {
  const exact = steps.find(
    (step) => findParentFile(step, target, paths)?.revision.hash === step.before?.hash,
  );
  if (exact) return exact;
  if (steps[0] && isConflictCopyDeleted(steps[0], target)) return steps[0];
  let best: { step: FileDifference; clashes: number } | undefined;
  for (const step of steps) {
    const clashes = await conflictsIfReapplied(step, target);
    if (clashes !== undefined && clashes < (best?.clashes ?? Infinity)) best = { step, clashes };
  }
  return best?.step;
}

/**
 * Like `counterpartOf`, but also finds a file that the child created, by its first content, after it was renamed. A file
 * at one of the bases' `paths` is another, such as the one that the child moved.
 */
function findParentFile(
  step: FileDifference,
  target: Workspace,
  paths: Set<string>,
): WorkspaceFile | undefined {
  const file = counterpartOf(step, target);
  if (file || step.before) return file;
  return target.files.value.find(
    ({ id, path }) => !paths.has(path) && target.revisions(id)[0]?.hash === step.after?.hash,
  );
}

/** A version that could not be merged was saved as a separate copy. This says whether that copy has been deleted. */
function isConflictCopyDeleted(step: FileDifference, target: Workspace): boolean {
  const isChilds = ({ hash }: { hash: string }): boolean => hash === step.after?.hash;
  return (
    deletedFiles(target).some(({ revision }) => isChilds(revision)) &&
    !!counterpartOf(step, target) &&
    !target.files.value.some(({ id }) => target.revisions(id).some(isChilds))
  );
}

/** How many conflicts applying the step again would cause. Undefined if it would change nothing or cannot be merged. */
async function conflictsIfReapplied(step: FileDifference, target: Workspace): Promise<number | undefined> {
  const { before, after } = step;
  const file = counterpartOf(step, target);
  if (!before || !after || !file || !isEditable(file.revision) || file.revision.hash === after.hash)
    return undefined;
  const [base, present, incoming] = await Promise.all(
    [before, file.revision, after].map(async ({ hash }) =>
      exactText(await target.volume.store.blobs.get(hash)),
    ),
  );
  if (base === undefined || present === undefined || incoming === undefined) return undefined;
  const merged = (await startMerge(base, present, incoming, isProse(file)))();
  return merged.text === present ? undefined : merged.clashes.length;
}
