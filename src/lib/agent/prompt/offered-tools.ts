import { isAllowed } from '$lib/domain/tool-groups';
import type { AgentFeature } from '../feature';
import type { AgentScope } from '../run';
import type { Tool } from '../tool';
import { hasSmallWindow } from './light-set';

/** The tools that an agent may use now, in the order of their features. Those that need no permission come last. */
export async function offeredTools(features: readonly AgentFeature[], scope: AgentScope): Promise<Tool[]> {
  if (scope.info.tools === false) return [];
  const lists = features.map(({ tools = [] }) => (Array.isArray(tools) ? tools : tools(scope)));
  const all = (await Promise.all(lists)).flat();
  const tools = [
    ...all.filter(({ group }) => group !== 'always' && isAllowed(group, scope.agent.tools)),
    ...all.filter(({ group }) => group === 'always'),
  ].filter((tool) => tool.offered?.(scope) ?? true);
  return hasSmallWindow(scope.info) ? lightSetOf(tools, scope) : tools;
}

function lightSetOf(tools: Tool[], scope: AgentScope): Tool[] {
  return tools
    .filter(({ inLightSet }) => (typeof inLightSet === 'function' ? inLightSet(scope) : inLightSet))
    .map((tool) => ({ ...tool, spec: tool.lightSpec ?? tool.spec }));
}
