import type { AgentFeature } from '$lib/agent/feature';

/** Tools and notices reach the model in this order, so a change to it makes prompt caches miss. Add a feature at the end. */
const AGENT_FEATURES: (() => Promise<{ default: AgentFeature }>)[] = [
  () => import('./history-search/agent'),
  () => import('./skills/agent'),
  () => import('./mcp/agent'),
  () => import('$lib/agent/loop/core'),
  () => import('./actions/agent'),
  () => import('./run-code/agent'),
  () => import('./images/agent'),
  () => import('./tasks/agent'),
  () => import('./goals/agent'),
  () => import('./children/agent'),
  () => import('./review/agent'),
  () => import('./comments/agent'),
  () => import('./document-export/agent'),
  () => import('./pages/agent'),
  () => import('./page-check/agent'),
  () => import('./commits/agent'),
  () => import('./changes/agent'),
  () => import('./repositories/agent'),
];

export function loadAgentFeatures(): Promise<AgentFeature[]> {
  return Promise.all(AGENT_FEATURES.map(async (load) => (await load()).default));
}
