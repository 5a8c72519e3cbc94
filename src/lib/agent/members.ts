import type { AgentConfig } from '$lib/domain/config';
import type { ConversationEvent } from '$lib/domain/events';
import { speakerAt } from '$lib/domain/folds';
import type { Profile } from '$lib/domain/profiles';
import { handleOf } from '$lib/domain/teams';
import type { Settings } from '$lib/store/settings';
import { modelOf, profileOf } from './model-choice';

/** A conversation's agents. The first is its own, which coordinates. */
export function teamOf(config: AgentConfig, settings: Settings): [Profile, ...Profile[]] {
  const coordinator = profileOf(config, settings);
  const others = (config.members ?? []).flatMap((id) =>
    id === coordinator.id ? [] : (settings.profiles.get(id) ?? []),
  );
  return [coordinator, ...others];
}

/** The agent whose turn it is at the end of a path. */
export function activeIn(team: [Profile, ...Profile[]], path: readonly ConversationEvent[]): Profile {
  const speaker = speakerAt(path);
  return team.find(({ id }) => id === speaker) ?? team[0];
}

/** A member works by its own profile. The conversation gives it a model if it names none, and its plugins and approval mode. */
export function configFor(member: Profile, config: AgentConfig, settings: Settings): AgentConfig {
  if (member.id === profileOf(config, settings).id) return config;
  return {
    profile: member.id,
    model: member.model ?? modelOf(config, settings),
    plugins: config.plugins,
    approval: config.approval,
  };
}

/** The paragraph of the system prompt that introduces an agent to its team. */
export function teamPrompt(team: Profile[], self: Profile): string | undefined {
  if (team.length < 2) return undefined;
  const others = team.filter(({ id }) => id !== self.id).map((member) => `@${handleOf(member)}`);
  const role = self.id === team[0]?.id ? 'the coordinator' : 'a member';
  return (
    `You are @${handleOf(self)}, ${role} of a team with ${others.join(', ')}. You share the canvas, the files and the task. ` +
    'Their words reach you in <teammate> tags. To hand over, address one of them with their @name and say what you need. ' +
    'Write no @name when the user should answer next.'
  );
}
