/** What was applied counts as applied only while the parent has it, so Undo or Restore there offers it again. */
import { exactText } from '$lib/base/text';
import { isEditable, type WorkspaceFile } from '$lib/domain/files';
import { deletedFiles } from '$lib/workspace/files/deleted-files';
import type { Workspace } from '$lib/workspace/files/workspace';
import { isProse, startMerge } from '$lib/workspace/merging/merge';
import type { Difference, Version } from './versions';

/** The parent may have renamed the file meanwhile. */
export function counterpartOf({ path, before }: Difference, target: Workspace): WorkspaceFile | undefined {
  const same = before && target.get(before.id);
  return same && !same.deleted ? same : target.find(path);
}

/** The latest of a child's bases, given newest first, with each file that the target has taken back as it was before. */
export async function rewind(bases: Version[][], target: Workspace): Promise<Version[]> {
  const [latest = new Map<string, Version>(), ...earlier] = bases.map(
    (base) => new Map(base.map((version) => [version.path, version])),
  );
  const versions: Version[] = [];
  for (const path of new Set(bases.flat().map((version) => version.path))) {
    const after = latest.get(path);
    const steps = earlier
      .map((base): Difference => ({ path, before: base.get(path), after }))
      .filter(({ before }) => before?.hash !== after?.hash);
    const undone = await findUndone(steps, target);
    const version = undone ? undone.before : after;
    if (version) versions.push(version);
  }
  return versions;
}

async function findUndone(steps: Difference[], target: Workspace): Promise<Difference | undefined> {
  const exact = steps.find((step) => fileFor(step, target)?.revision.hash === step.before?.hash);
  if (exact) return exact;
  if (steps[0] && lostItsCopy(steps[0], target)) return steps[0];
  let best: { step: Difference; clashes: number } | undefined;
  for (const step of steps) {
    const clashes = await clashesOfRedoing(step, target);
    if (clashes !== undefined && clashes < (best?.clashes ?? Infinity)) best = { step, clashes };
  }
  return best?.step;
}

/** A file that the child made has another id in the target, and may have been renamed there too. */
function fileFor(step: Difference, target: Workspace): WorkspaceFile | undefined {
  const file = counterpartOf(step, target);
  if (file || step.before) return file;
  return target.files.value.find(({ id }) => target.revisions(id)[0]?.hash === step.after?.hash);
}

/** A version that could not be merged arrived as a further file, which Undo deletes. */
function lostItsCopy(step: Difference, target: Workspace): boolean {
  const isChilds = ({ hash }: { hash: string }): boolean => hash === step.after?.hash;
  return (
    deletedFiles(target).some(({ revision }) => isChilds(revision)) &&
    !!counterpartOf(step, target) &&
    !target.files.value.some(({ id }) => target.revisions(id).some(isChilds))
  );
}

/** Undefined if merging the step again would change nothing. */
async function clashesOfRedoing(step: Difference, target: Workspace): Promise<number | undefined> {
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
