/** The few tools that a model with a small context window gets, so that the window has room for the work. */
import type { ModelInfo } from '$lib/domain/models';
import { isAllowed, TOOL_GROUPS, type ToolGroup } from '$lib/domain/tool-groups';

const SMALL_WINDOW = 8192;
const CANVAS_TOOLS = ['open_canvas', 'edit_canvas'];
/** The canvas tools write files too, so these are needed only where the canvas is not allowed. */
const WRITING_TOOLS = ['write_file', 'edit_file'];

export function hasSmallWindow({ contextWindow = Infinity }: Pick<ModelInfo, 'contextWindow'>): boolean {
  return contextWindow <= SMALL_WINDOW;
}

/** The names of those that these groups give it. */
export function lightSet(allowed: readonly ToolGroup[] | undefined): string[] {
  const writing = isAllowed('open_canvas', allowed) ? CANVAS_TOOLS : WRITING_TOOLS;
  return [...writing, 'read_file', 'run_code'].filter((name) => isAllowed(name, allowed));
}

/** Tells the user where a model gets less than the allowed groups promise. */
export function toolLimitsOf(info: ModelInfo, allowed: readonly ToolGroup[]): string | undefined {
  const model = info.name ?? info.id;
  if (allowed.length === 0) return undefined;
  if (info.tools === false) return `${model} takes no tools, so it gets none of these.`;
  if (!hasSmallWindow(info)) return undefined;
  const given = lightSet(allowed);
  const groups = TOOL_GROUPS.filter(({ tools }) => tools.some((name) => given.includes(name)));
  const jobs = new Intl.ListFormat('en').format(groups.map(({ label }) => label.toLowerCase()));
  const tasks = allowed.includes('tasks') ? ' It can work through a task that you start.' : '';
  return `${model} has a small context window, so it gets ${jobs ? `only simple tools to ${jobs}` : 'none of these tools'}.${tasks}`;
}
