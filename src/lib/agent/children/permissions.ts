import { configOf, type AgentConfig, type ApprovalMode } from '$lib/domain/config';
import type { Profile } from '$lib/domain/profiles';
import type { Settings } from '$lib/store/settings';
import { agentOf, modelOf } from '../model-choice';

const STRICTEST_FIRST: ApprovalMode[] = ['always', 'risky', 'never'];

/** The parent's configuration, or the named profile's cut down to what the parent may do. */
export function childConfig(
  parent: AgentConfig,
  wanted: string | undefined,
  settings: Settings,
): AgentConfig {
  const own = agentOf(parent, settings);
  const profile = wanted === undefined ? own : findProfile(wanted, settings);
  const modes = [own.approval ?? 'risky', profile.approval ?? 'risky'];
  const config = configOf({
    ...(wanted === undefined && parent),
    profile: profile.id,
    model: profile.model ?? modelOf(parent, settings),
    tools: own.tools?.filter((group) => profile.tools?.includes(group) ?? true) ?? profile.tools,
    plugins: own.plugins?.filter((plugin) => profile.plugins?.includes(plugin) ?? true) ?? [],
    // A team's other members have permissions of their own.
    members: undefined,
    memberModels: undefined,
    approval: STRICTEST_FIRST.find((mode) => modes.includes(mode)),
  });
  if (!modelOf(config, settings)) throw new Error(`The model of ${profile.name} is no longer connected.`);
  return config;
}

function findProfile(wanted: string, { profiles }: Settings): Profile {
  const all = profiles.value;
  const profile = all.find(({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase());
  if (!profile)
    throw new Error(`There is no profile ${wanted}. Use one of: ${all.map(({ name }) => name).join(', ')}.`);
  return profile;
}
