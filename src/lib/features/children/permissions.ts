import { ancestorsOf } from '$lib/agent/ancestors';
import { activeConfig } from '$lib/agent/members';
import { agentOf, modelOf } from '$lib/agent/model-choice';
import type { Scope } from '$lib/agent/run';
import { withHandle } from '$lib/base/pool';
import { configOf, type AgentConfig, type AgentSettings, type ApprovalMode } from '$lib/domain/config';
import type { Profile } from '$lib/domain/profiles';
import type { Settings } from '$lib/store/documents/settings';
import type { Session } from '$lib/workspace/session';

const STRICTEST_FIRST: ApprovalMode[] = ['always', 'risky', 'never'];

/** A new child's configuration: the parent's, or the named profile's limited to what the parent may do. */
export function childConfig(
  parent: AgentConfig,
  wanted: string | undefined,
  settings: Settings,
): AgentConfig {
  const own = agentOf(parent, settings);
  const profile = wanted === undefined ? own : findProfile(wanted, settings);
  const config = configOf({
    ...(wanted === undefined && parent),
    profile: profile.id,
    model: profile.model ?? modelOf(parent, settings),
    ...allowedByBoth(own, profile),
    // A team's other members have permissions of their own.
    members: undefined,
    memberModels: undefined,
  });
  if (!modelOf(config, settings)) throw new Error(`The model of ${profile.name} is no longer connected.`);
  return config;
}

/** Limits a child's agent to what all its ancestors may do now, which can be less than when it was launched. */
export async function restrictToAncestors(agent: Profile, { services, session }: Scope): Promise<Profile> {
  let [limited, child] = [agent, session.id];
  for (const id of await ancestorsOf(services, session)) {
    const launcher = await withHandle(services.sessions.open(id), (parent) =>
      launcherOf(parent, child, services.settings),
    );
    limited = { ...limited, ...allowedByBoth(launcher, { ...limited, plugins: limited.plugins ?? [] }) };
    child = id;
  }
  return limited;
}

/** The agent that launched a child. In a team, that is the member whose turn it was. */
function launcherOf({ conversation: { meta, tree } }: Session, child: string, settings: Settings): Profile {
  const launch = tree.ofKind('child').find(({ change }) => change.child === child);
  return agentOf(activeConfig(meta.value, tree.pathTo(launch?.id ?? null), settings), settings);
}

function allowedByBoth(parent: AgentSettings, child: AgentSettings): AgentSettings {
  const modes = [parent.approval ?? 'risky', child.approval ?? 'risky'];
  return {
    tools: parent.tools?.filter((group) => child.tools?.includes(group) ?? true) ?? child.tools,
    plugins: parent.plugins?.filter((plugin) => child.plugins?.includes(plugin) ?? true) ?? [],
    approval: STRICTEST_FIRST.find((mode) => modes.includes(mode)),
  };
}

function findProfile(wanted: string, { profiles }: Settings): Profile {
  const all = profiles.value;
  const profile = all.find(({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase());
  if (!profile)
    throw new Error(`There is no profile ${wanted}. Use one of: ${all.map(({ name }) => name).join(', ')}.`);
  return profile;
}
