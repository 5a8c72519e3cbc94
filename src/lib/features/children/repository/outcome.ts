/** What has become of a repository child's work. It is read from the child's checkout, and is never stored. */
import { ownBranchOf, pullRequestOf } from '$lib/features/commits/checkout-state';
import { changesOf } from '$lib/workspace/checkout/changes';
import { workingTreeOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import { ignoreRulesOf } from '$lib/workspace/checkout/ignored';
import { isSavedToolOutput } from '$lib/workspace/files/tool-output';
import type { Session } from '$lib/workspace/session';

/** A repository child from before checkouts existed has none. Its changes are measured as an isolated child's are. */
export function repositoryOf({ conversation, workspace }: Session): WorkingTree | undefined {
  const { files } = conversation.meta.value;
  return files?.workspace === 'repository' && !files.base ? workingTreeOf(workspace) : undefined;
}

/** The checkout of a child with files of its own, once the user has pushed from it. A copy also has its parent's commits. */
export function pushedTreeOf({ conversation, workspace }: Session): WorkingTree | undefined {
  const { files, createdAt = Infinity } = conversation.meta.value;
  const tree = files && files.workspace !== 'shared' ? workingTreeOf(workspace) : undefined;
  const commit = tree?.checkout.history.findLast(({ kind }) => kind === 'commit');
  return commit && (files?.workspace === 'repository' || commit.time > createdAt) ? tree : undefined;
}

export function committedPaths({ checkout }: WorkingTree): string[] {
  return checkout.history.flatMap(({ kind, changes }) =>
    kind === 'commit' ? changes.map(({ path }) => path) : [],
  );
}

/** It leaves out what the repository ignores, such as the caches of a test run. */
export async function uncommittedPaths(tree: WorkingTree): Promise<string[]> {
  const isIgnored = await ignoreRulesOf(tree);
  const { byPath } = tree.volume.table.index.value;
  return changesOf(tree)
    .map(({ path }) => path)
    .filter((path) => !isIgnored(path) && !isSavedToolOutput(byPath.get(path)));
}

/** The branch that the user has pushed the work to. An empty repository's first commit goes to its default branch. */
export function pushedBranchOf({ checkout }: WorkingTree): string | undefined {
  return checkout.history.findLast(({ kind }) => kind === 'commit')?.ref?.name;
}

/** Tells the parent's model of the branch and its pull request, if anything was pushed. */
export function describePushed(tree: WorkingTree, title: string): string | undefined {
  const { checkout } = tree;
  const branch = pushedBranchOf(tree);
  if (!branch) return undefined;
  const pushed = `The user pushed the work of “${title}” to the branch ${branch} of ${checkout.name}`;
  const request = pullRequestOf(checkout);
  if (request) return `${pushed}, and opened pull request #${request.number}: ${request.url}`;
  return ownBranchOf(checkout) ? `${pushed}. The child’s card offers them a pull request.` : `${pushed}.`;
}
