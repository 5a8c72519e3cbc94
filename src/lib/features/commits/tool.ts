import * as z from 'zod';
import type { Run } from '$lib/agent/run';
import { defineTool } from '$lib/agent/tool';
import type { BaseMove } from '$lib/domain/checkout';
import { changesOf } from '$lib/workspace/checkout/changes';
import { workingTreeOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import { commitsOf, describeCommits } from './report';

const NAME = 'propose_commit';

/** The tool pushes nothing. The user does, in any tab or on any device, and the tool reads the result from the checkout. */
export const proposeCommit = defineTool({
  name: NAME,
  group: 'commits',
  description: 'Ask the user to commit the changes and push them to a branch. It waits for their decision.',
  input: { message: z.string().trim().min(1).max(10_000) },
  offered: ({ session }) => workingTreeOf(session.workspace)?.checkout.remote !== undefined,
  activity: () => 'Proposing a commit',
  async run({ message }, run) {
    const { services, session } = run;
    await session.workspace.checkpoint();
    const tree = treeOf(run);
    if (changesOf(tree).length === 0)
      throw new Error(
        `There is nothing to commit: no file${tree.prefix && ` under ${tree.prefix}`} has changed.`,
      );
    const { heldForLfs } = await import('./lfs/held-back');
    const held = await heldForLfs(tree);
    if (held?.isAll) throw new Error(`Nothing can be committed. ${held.note}`);

    const known = new Set(commitsOf(tree).map(({ commit }) => commit?.sha));
    const madeSince = (now = treeOf(run)): BaseMove[] =>
      commitsOf(now).filter(({ commit }) => !known.has(commit?.sha));
    const answer = run.ask({
      tool: NAME,
      label: 'A commit',
      reasons: [
        `Nothing goes to ${tree.checkout.name} until you have reviewed it.`,
        ...(held ? [held.note] : []),
      ],
      detail: message,
    });
    const unwatch = session.workspace.files.subscribe(() => {
      const [now, approval] = [
        workingTreeOf(session.workspace),
        services.runs.here.value.get(session.id)?.approval,
      ];
      if (approval && now && madeSince(now).length > 0)
        services.runs.answer(session.id, approval.id, { approved: true });
    });
    const { approved, reason } = await answer.finally(unwatch);
    run.show({ activity: 'Thinking' });

    await services.store.refresh();
    const moves = madeSince();
    if (moves.length > 0)
      return {
        title: `Committed to ${moves.at(-1)?.ref?.name}`,
        output: describeCommits(treeOf(run), moves) + (held ? `\n${held.note}` : ''),
      };
    const output = approved
      ? 'Nothing was committed. The user can choose Commit in the Files drawer.'
      : `The user denied this commit, and nothing was pushed.${reason ? ` Their reason: ${reason}` : ''}`;
    return { title: `Proposed a commit · ${approved ? 'not made' : 'denied'}`, output, failed: true };
  },
});

function treeOf({ session }: Run): WorkingTree {
  const tree = workingTreeOf(session.workspace);
  if (!tree?.checkout.remote) throw new Error('This workspace no longer holds a repository.');
  return tree;
}
