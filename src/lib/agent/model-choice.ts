import { overridesOf, type AgentConfig } from '$lib/domain/config';
import type { ModelRef } from '$lib/domain/models';
import type { Plugin } from '$lib/domain/plugins';
import { GENERAL_PROFILE, type Profile } from '$lib/domain/profiles';
import type { Settings } from '$lib/store/documents/settings';

/** The profile that a conversation selects, else its project's, else the user's default. */
export function profileOf(
  { profile, project }: AgentConfig & { project?: string },
  { profiles, projects, preferences }: Settings,
): Profile {
  return (
    profiles.get(profile ?? projects.get(project ?? '')?.profile ?? preferences.value.defaultProfile) ??
    profiles.get(GENERAL_PROFILE.id) ??
    GENERAL_PROFILE
  );
}

/** A conversation's profile with its overrides on top. */
export function agentOf(config: AgentConfig, settings: Settings): Profile {
  return { ...profileOf(config, settings), ...overridesOf(config) };
}

/** A conversation's model. If its connection is gone there is none: its text never moves to another provider unasked. */
export function modelOf(config: AgentConfig, settings: Settings): ModelRef | undefined {
  const ref = agentOf(config, settings).model ?? settings.preferences.value.defaultModel;
  return ref && settings.connections.get(ref.connection) && ref;
}

/** The model for a conversation's titles, summaries and judges: its own, unless the user chose another. */
export function helperModelOf(config: AgentConfig, settings: Settings): ModelRef | undefined {
  return settings.preferences.value.helperModel ?? modelOf(config, settings);
}

/** The skills and MCP servers that are switched on for an agent, without any that have since been removed. */
export function enabledPlugins({ plugins = [] }: AgentConfig, settings: Settings): Plugin[] {
  return plugins.flatMap((id) => settings.plugins.get(id) ?? []);
}
