import type { AgentFeature, TakenRequest, Work } from '$lib/agent/feature';
import { askForRest } from '$lib/agent/loop/core-requests';
import { extendLimits } from '$lib/agent/model-calls/spend';
import type { Run } from '$lib/agent/run';
import type { InboxEntry } from '$lib/domain/conversation/conversation';
import { commandFor, parseGoal } from './command';
import { endGoal, goalSetBy, openGoal, failedGoalArgument } from './log';
import { goalArgument } from './model';
import { runRounds, resumeGoal, startGoal } from './rounds';

export const GOAL_REQUESTS: AgentFeature['requests'] = {
  goal: {
    async handle(run, { goal, attachments }) {
      await startGoal(run, goal, attachments);
      return runRounds;
    },
    duplicateKey: ({ after, goal }) => (after === undefined ? undefined : [after, goal]),
    isMessage: true,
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

  'resume-goal': {
    handle(run) {
      if (!resumeGoal(run)) return undefined;
      askForRest(run);
      return runRounds;
    },
    duplicateKey: ({ after }) => [after],
    resumes: true,
  },
};

/** A goal can be left open by a closed tab or by branching. Any request but these then interrupts it. */
const KEEP_GOAL_OPEN: InboxEntry['kind'][] = ['resume', 'resume-goal', 'dismiss'];

/** Makes the Continue button resume the whole goal and not just the last turn. Most other requests end an open goal. */
export async function continueOrInterruptGoal(
  run: Run,
  { entry }: TakenRequest,
  next: () => Promise<Work | undefined>,
): Promise<Work | undefined> {
  if (!KEEP_GOAL_OPEN.includes(entry.kind)) endGoal(run, 'interrupted');
  if (entry.kind !== 'resume') return next();

  const argument = failedGoalArgument(run);
  if (argument) {
    if (entry.pastLimit) await extendLimits(run);
    const goal = await parseGoal(argument, run.session.workspace);
    run.tip = null;
    await startGoal(run, goal);
    return runRounds;
  }
  const last = run.path.findLast(({ kind }) => kind !== 'error');
  // An error right after the goal's end means that a pause or a failure ended it, so it can be resumed.
  if (last?.kind === 'goal' && last !== run.path.at(-1)) resumeGoal(run);
  const work = await next();
  return openGoal(run.path) ? runRounds : work;
}
