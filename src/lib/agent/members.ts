import type { AgentConfig } from '$lib/domain/config';
import type { Author, ConversationEvent } from '$lib/domain/conversation/events';
import { speakerAt } from '$lib/domain/conversation/folds';
import type { Team } from '$lib/domain/conversation/turns';
import type { ModelRef } from '$lib/domain/models';
import type { Profile } from '$lib/domain/profiles';
import { handlesOf } from '$lib/domain/teams';
import type { Settings } from '$lib/store/documents/settings';
import { agentOf, modelOf, profileOf } from './model-choice';
import type { Run } from './run';

/** A conversation's agents. The first is its own, which coordinates. */
export function teamOf(config: AgentConfig, settings: Settings): Team {
  const coordinator = profileOf(config, settings);
  const others = (config.members ?? []).flatMap((id) =>
    id === coordinator.id ? [] : (settings.profiles.get(id) ?? []),
  );
  return [coordinator, ...others];
}

export function teamIn({ session, services }: Run): Team {
  return teamOf(session.conversation.meta.value, services.settings);
}

/** The agent whose turn it is at the end of a path. */
export function activeAgentIn(team: Team, path: readonly ConversationEvent[]): Profile {
  const speaker = speakerAt(path);
  return team.find(({ id }) => id === speaker) ?? team[0];
}

/** A member works by its own profile. The conversation gives it a model if it names none, and its plugins and approval mode. */
function configFor(member: Profile, config: AgentConfig, settings: Settings): AgentConfig {
  if (member.id === profileOf(config, settings).id) return config;
  return {
    profile: member.id,
    model: config.memberModels?.[member.id] ?? member.model ?? agentOf(config, settings).model,
    plugins: config.plugins,
    approval: config.approval,
  };
}

/** The configuration of the agent whose turn it is at the end of a path. */
export function activeConfig(
  config: AgentConfig,
  path: readonly ConversationEvent[],
  settings: Settings,
): AgentConfig {
  return configFor(activeAgentIn(teamOf(config, settings), path), config, settings);
}

/** The member of the team who wrote a reply. Undefined for the conversation's own agent, who also stands in for one that has left. */
function memberFor(author: Author | undefined, config: AgentConfig, settings: Settings): Profile | undefined {
  return teamOf(config, settings)
    .slice(1)
    .find(({ id }) => id === author?.id);
}

/** The model that would write another version of an author's reply. */
export function modelFor(
  author: Author | undefined,
  config: AgentConfig,
  settings: Settings,
): ModelRef | undefined {
  const member = memberFor(author, config, settings);
  return modelOf(member ? configFor(member, config, settings) : config, settings);
}

/** The change that gives the author of a reply another model in this conversation. */
export function withModel(
  model: ModelRef,
  author: Author | undefined,
  config: AgentConfig,
  settings: Settings,
): AgentConfig {
  const member = memberFor(author, config, settings);
  return member ? { memberModels: { ...config.memberModels, [member.id]: model } } : { model };
}

/** The change that adds an agent to the team, or takes it off along with the model that was chosen for it. */
export function withMember(
  id: string,
  included: boolean,
  config: AgentConfig,
  settings: Settings,
): AgentConfig {
  const [, ...present] = teamOf(config, settings).map((member) => member.id);
  const members = [...present.filter((other) => other !== id), ...(included ? [id] : [])];
  const models = Object.entries(config.memberModels ?? {}).filter(([member]) => members.includes(member));
  return {
    members: members.length > 0 ? members : undefined,
    memberModels: models.length > 0 ? Object.fromEntries(models) : undefined,
  };
}

/** The paragraph of the system prompt that introduces an agent to its team. */
export function teamPrompt(team: Profile[], self: Profile): string | undefined {
  if (team.length < 2) return undefined;
  const handles = handlesOf(team);
  const others = team.filter(({ id }) => id !== self.id).map(({ id }) => `@${handles.get(id)}`);
  const role = self.id === team[0]?.id ? 'the coordinator' : 'a member';
  return (
    `You are @${handles.get(self.id)}, ${role} of a team with ${others.join(', ')}. You share the canvas, the files and the task. ` +
    'Their words reach you in <teammate> tags. To hand over, address one of them with their @name and say what you need. ' +
    'Write no @name when the user should answer next.'
  );
}
