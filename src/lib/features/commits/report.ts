/** What the model is told of commits and pull requests. */
import type { Notice } from '$lib/agent/feature';
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import { excerpt } from '$lib/base/text';
import type { BaseMove } from '$lib/domain/checkout';
import { changesOf, kindOfChange } from '$lib/workspace/checkout/changes';
import { workingTreeOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import { pullRequestOf } from './checkout-state';
import { subjectOf } from './pull-request';

/** A project's repository may have many commits from other conversations. */
const LAST_COMMITS = 3;

export function commitsOf({ checkout }: WorkingTree): BaseMove[] {
  return checkout.history.filter(({ kind }) => kind === 'commit');
}

export function describeCommits(tree: WorkingTree, moves: BaseMove[]): string {
  const lines = moves.map(({ commit, ref, changes }) => {
    const files = listOf(changes.map((change) => `${tree.prefix}${change.path} (${kindOfChange(change)})`));
    const subject = excerpt(subjectOf(commit?.message ?? ''), 200);
    return `The user pushed commit ${commit?.sha} to the branch ${ref?.name}: "${subject}". Its files: ${files}.`;
  });
  const left = listOf(changesOf(tree).map(({ path }) => tree.prefix + path));
  return [...lines, left ? `Not committed: ${left}.` : 'Nothing is left to commit.'].join('\n');
}

/** Tells of what the user did by hand. A commit's id and a pull request's line show what has been told already. */
export function commitNotice({ session, eventsInContext }: Run): Notice | undefined {
  const tree = workingTreeOf(session.workspace);
  if (!tree?.checkout.remote) return undefined;
  const isTold = (text: string): boolean =>
    eventsInContext.some((event) =>
      event.kind === 'context'
        ? event.note.includes(text)
        : event.kind === 'tool-result' && event.tool === 'propose_commit' && event.output.includes(text),
    );
  const moves = commitsOf(tree)
    .slice(-LAST_COMMITS)
    .filter(({ commit }) => commit && !isTold(`pushed commit ${commit.sha}`));
  const request = pullRequestOf(tree.checkout);
  const opened =
    request && `The user opened pull request #${request.number} for ${request.branch}: ${request.url}`;
  const notes = [
    moves.length > 0 && describeCommits(tree, moves),
    opened && !isTold(opened) && opened,
  ].filter(Boolean);
  return notes.length > 0 ? { note: notes.join('\n') } : undefined;
}
