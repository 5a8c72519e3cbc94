import type { AgentFeature } from '$lib/agent/feature';
import { goalRow } from './export-row';
import { goalNotice, openGoal } from './log';
import { continueOrInterruptGoal, GOAL_REQUESTS } from './requests';

export default {
  notices: [goalNotice],
  requests: GOAL_REQUESTS,
  onRequest: continueOrInterruptGoal,
  // The judge decides whether the work is done.
  allowsEmptyReply: ({ path }) => openGoal(path) !== undefined,
  onBranch: ({ conversation }) => ({ meta: { judge: conversation.meta.value.judge } }),
  exportRows: { goal: goalRow },
} satisfies AgentFeature;
