import Wrench from '@lucide/svelte/icons/wrench';
import type { ToolView } from '../feature';
import type { Features } from '../features.svelte';

/** How the transcript shows a tool's calls. A tool that no feature describes gets a wrench. */
export function toolViewOf({ tables }: Features, tool: string): ToolView {
  const found = tables
    .flatMap(({ tools = {} }) => Object.entries(tools))
    .find(([name]) => (name.endsWith('*') ? tool.startsWith(name.slice(0, -1)) : name === tool));
  return found?.[1] ?? { icon: Wrench };
}

/** A call's arguments as name and text. Arguments that are not a JSON object show as they were written. */
export function argumentsOf(json: string): [string, string][] {
  try {
    return Object.entries(JSON.parse(json) as object).map(([name, value]) => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value, null, 2),
    ]);
  } catch {
    return json ? [['arguments', json]] : [];
  }
}
