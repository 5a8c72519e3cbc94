import type { App } from '$lib/app';
import { withHandle } from '$lib/base/pool';
import { PROJECT_FOLDER } from '$lib/domain/paths';
import { savePatch } from '$lib/features/changes/components/download-patch';
import type { DiffFile, DiffSide } from '$lib/features/changes/diff-file';
import { changesFromBase } from '$lib/features/changes/scopes';
import { readRedactor } from '$lib/store/device/secrets';
import { baseOf, workingTreeOf } from '$lib/workspace/checkout/checkout';
import type { Session } from '$lib/workspace/session';
import { applyChanges, type ApplyResult } from '../copies/apply';
import { childDifferences } from '../copies/changes';
import { pathInChild } from '../copies/layout';
import type { FileVersion } from '../copies/versions';
import type { ChildFiles } from '../model';
import { repositoryOf } from '../repository/outcome';

export interface Review {
  /** The child's. */
  id: string;
  title: string;
  files?: ChildFiles;
  diffs: DiffFile[];
  canCommit: boolean;
}

export function loadReview({ sessions }: App, id: string, parent: Session): Promise<Review> {
  return withHandle(sessions.open(id), async (child) => {
    await child.workspace.checkpoint();
    const tree = repositoryOf(child);
    return {
      id,
      title: child.conversation.title,
      files: child.conversation.meta.value.files,
      diffs: await (tree ? changesFromBase(tree) : diffsOfCopy(child, parent)),
      canCommit: tree !== undefined,
    };
  });
}

async function diffsOfCopy(child: Session, parent: Session): Promise<DiffFile[]> {
  const { workspace } = child;
  const tree = workingTreeOf(workspace);
  const base = tree && baseOf(tree);
  const sideOf = ({ id, path, hash }: FileVersion): DiffSide => ({
    hash,
    size: workspace.revisions(id).find((revision) => revision.hash === hash)?.size,
    mode: base?.get(pathInChild(child, path))?.mode,
  });
  const { parentFolder } = child.conversation.meta.value.files ?? {};
  // The child's paths are from the repository's root, as a patch needs them.
  return (await childDifferences(child, parent.workspace)).map(({ path, before, after }) => ({
    path: pathInChild(child, path),
    apart: parentFolder && !path.startsWith(PROJECT_FOLDER) ? 'Outside the repository' : undefined,
    before: before && sideOf(before),
    after: after && sideOf(after),
  }));
}

export function applyToParent({ sessions, runs }: App, id: string): Promise<ApplyResult> {
  return withHandle(sessions.open(id), (child) =>
    withHandle(sessions.open(child.conversation.meta.value.parent ?? id), (parent) => {
      if (parent === child || parent.deleted.value)
        throw new Error('The parent conversation is gone. Download a patch instead.');
      if (runs.states.value.has(id)) throw new Error('The child is still running. Wait for it, or stop it.');
      return applyChanges(child, parent.workspace);
    }),
  );
}

export async function downloadPatch({ sessions, store }: App, { id, title, diffs }: Review): Promise<void> {
  const name = (await readRedactor(store)).text(title).toLowerCase();
  await withHandle(sessions.open(id), (child) =>
    savePatch(store, name, diffs, workingTreeOf(child.workspace)),
  );
}

export async function commitChild(app: App, id: string): Promise<void> {
  const { openCommit } = await import('$lib/features/commits/components/open-commit');
  await withHandle(app.sessions.open(id), (session) =>
    openCommit({ app, session, workspace: session.workspace }),
  );
}
