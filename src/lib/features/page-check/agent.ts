import type { AgentFeature } from '$lib/agent/feature';
import { defineTool } from '$lib/agent/tool';
import { input, readActions, readWidth } from './arguments';
import { TOOL_NAME } from './protocol';
import { reminder } from './reminder';

const work = (): Promise<typeof import('./run-check')> => import('./run-check');

export default {
  tools: [
    defineTool({
      name: TOOL_NAME,
      group: 'code',
      description:
        'Load an HTML, JSX or TSX page afresh, offline, perform actions, and get its errors and what it shows.',
      input,
      activity: ({ path }) => `Checking ${path || 'a page'}`,
      prepare: async ({ path, actions = [], width }, run) =>
        (await work()).planCheck(run, path, readActions(actions), readWidth(width)),
      risk: async ({ site, page, sealed }) => (await work()).riskOf(site, page, sealed),
      run: async (plan, run, context) => (await work()).runCheck(plan, run, context),
    }),
  ],
  notices: [reminder],
} satisfies AgentFeature;
