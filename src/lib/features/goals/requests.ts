import type { AgentFeature, TakenRequest, Work } from '$lib/agent/feature';
import { askForRest } from '$lib/agent/loop/core-requests';
import { extendLimits } from '$lib/agent/model-calls/spend';
import type { Run } from '$lib/agent/run';
import type { InboxEntry } from '$lib/domain/conversation/conversation';
import { commandFor, parseGoal } from './command';
import { endGoal, goalSetBy, openGoal, unstartedGoal } from './log';
import { goalArgument } from './model';
import { pursueGoal, resumeGoal, startGoal } from './rounds';

export const GOAL_REQUESTS: AgentFeature['requests'] = {
  goal: {
    async handle(run, { goal, attachments }) {
      await startGoal(run, goal, attachments);
      return pursueGoal;
    },
    duplicateKey: ({ after, goal }) => (after === undefined ? undefined : [after, goal]),
    message: {
      commandFor({ conversation }, { id }) {
        const goal = goalSetBy(conversation.tree, id);
        return goal && commandFor(goal);
      },
      /** An edited goal stays a goal, with the same options unless the text gives others. */
      async requestForEdit({ conversation, workspace }, { id, parent: after, attachments }, text) {
        const goal = goalSetBy(conversation.tree, id);
        const argument = goalArgument(text);
        if (!goal && argument === undefined) return undefined;
        return { kind: 'goal', goal: await parseGoal(argument ?? text, workspace, goal), attachments, after };
      },
    },
  },

  'resume-goal': {
    handle(run) {
      if (!resumeGoal(run)) return undefined;
      askForRest(run);
      return pursueGoal;
    },
    duplicateKey: ({ after }) => [after],
    resumes: true,
  },
};

/** A goal that a closed tab or a branch left open stays open through these. Any other request interrupts it. */
const KEEP_GOAL: InboxEntry['kind'][] = ['resume', 'resume-goal', 'dismiss'];

/** Continue goes on with the conversation's goal, if it has one, and not just with the turn. */
export async function continueOrInterruptGoal(
  run: Run,
  { entry }: TakenRequest,
  next: () => Promise<Work | undefined>,
): Promise<Work | undefined> {
  if (!KEEP_GOAL.includes(entry.kind)) endGoal(run, 'interrupted');
  if (entry.kind !== 'resume') return next();

  const unstarted = unstartedGoal(run);
  if (unstarted) {
    if (entry.pastLimit) await extendLimits(run);
    const goal = await parseGoal(unstarted, run.session.workspace);
    run.tip = null;
    await startGoal(run, goal);
    return pursueGoal;
  }
  const last = run.path.findLast(({ kind }) => kind !== 'error');
  // The goal was ended by a pause or a failure, which is the error that follows it.
  if (last?.kind === 'goal' && last !== run.path.at(-1)) resumeGoal(run);
  const work = await next();
  return openGoal(run.path) ? pursueGoal : work;
}
