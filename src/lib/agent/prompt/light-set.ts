/** The light set is the few tools that a model with a small context window gets, so that it has room for the work. */
import type { ModelInfo } from '$lib/domain/models';
import { TOOL_GROUPS, type ToolGroup } from '$lib/domain/tool-groups';

const SMALL_WINDOW = 8192;

export function hasSmallWindow({ contextWindow = Infinity }: Pick<ModelInfo, 'contextWindow'>): boolean {
  return contextWindow <= SMALL_WINDOW;
}

/** Tells the user where a model gets less than the allowed groups promise. */
export function toolLimitsOf(info: ModelInfo, allowed: readonly ToolGroup[]): string | undefined {
  const model = info.name ?? info.id;
  if (allowed.length === 0) return undefined;
  if (info.tools === false) return `${model} takes no tools, so it gets none of these.`;
  if (!hasSmallWindow(info)) return undefined;
  const light: ToolGroup[] = [allowed.includes('canvas') ? 'canvas' : 'write', 'read', 'code'];
  const groups = TOOL_GROUPS.filter(({ id }) => light.includes(id) && allowed.includes(id));
  const jobs = new Intl.ListFormat('en').format(groups.map(({ label }) => label.toLowerCase()));
  const tasks = allowed.includes('tasks') ? ' It can work through a task that you start.' : '';
  return `${model} has a small context window, so it gets ${jobs ? `only simple tools to ${jobs}` : 'none of these tools'}.${tasks}`;
}
