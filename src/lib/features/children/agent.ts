import type { AgentFeature } from '$lib/agent/feature';
import { childRow } from './export-row';
import { restrictToAncestors } from './permissions';
import { awaitedChildren, childNotice, pushNotice } from './reports';
import { CHILD_TOOLS } from './tools';
import { awaitChildren, stopChildren, wakeParent } from './wait';

export default {
  tools: CHILD_TOOLS,
  notices: [childNotice, pushNotice],
  // Every run ends by hearing from its children, so this request has only to start one.
  requests: { children: { handle: () => undefined } },
  restrict: restrictToAncestors,
  allowsEmptyReply: (run) => awaitedChildren(run).some(({ report }) => !report),

  async afterRun(run) {
    await awaitChildren(run, () => run.queued.length > 0);
    await wakeParent(run);
  },

  onStop: stopChildren,
  exportRows: { child: childRow },
} satisfies AgentFeature;
