import type { Tool } from '$lib/agent/tool';
import { serverTools } from '$lib/features/mcp/server-tools';
import { skillTool } from '$lib/features/skills/skills';
import type { Settings } from '$lib/store/documents/settings';

/** The tools that these plugins bring. They follow from the settings alone, and a removed plugin brings none. */
export function pluginTools(ids: readonly string[], settings: Settings): Tool[] {
  const plugins = ids.flatMap((id) => settings.plugins.get(id) ?? []);
  const skills = plugins.filter((plugin) => plugin.kind === 'skill');
  const servers = plugins.filter((plugin) => plugin.kind === 'server');
  return [...(skills.length > 0 ? [skillTool(skills)] : []), ...serverTools(servers)];
}
