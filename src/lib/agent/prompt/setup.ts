import type { AgentConfig, ApprovalMode } from '$lib/domain/config';
import type { Author } from '$lib/domain/conversation/events';
import type { ModelInfo, ModelOptions, ModelRef } from '$lib/domain/models';
import { handlesOf } from '$lib/domain/teams';
import { activeConfig, teamOf } from '../members';
import { whyNoModel } from '../missing-model';
import { agentOf, modelOf } from '../model-choice';
import { RunFailure, type AgentScope, type Scope } from '../run';
import type { Tool } from '../tool';
import { mustAnswer } from './looping';
import { offeredTools } from './offered-tools';
import { systemPrompt } from './system-prompt';

/** The model, system prompt and tools of a request. They hold no changing state, so each request can extend the one before. */
export interface Setup {
  model: ModelRef;
  info: ModelInfo;
  system: string;
  tools: Tool[];
  options?: ModelOptions;
  approval: ApprovalMode;
  /** Set in a team. */
  author?: Author;
  /** The profile of the conversation's own agent, whose replies name no author until it has a team. */
  coordinator: string;
  /** The @name of each member of the team, by the id of its profile. */
  handles: ReadonlyMap<string, string>;
}

/** Resolves the profile and overrides of the agent whose turn it is. */
export async function setupOf(
  { services, session, path }: Scope,
  shared: AgentConfig = session.conversation.meta.value,
): Promise<Setup> {
  const team = teamOf(shared, services.settings);
  const config = activeConfig(shared, path, services.settings);
  const features = await services.features();
  let agent = agentOf(config, services.settings);
  for (const feature of features)
    agent = (await feature.restrict?.(agent, { services, session, path })) ?? agent;
  const model = modelOf(config, services.settings);
  const info = model && services.connections.infoOf(model);
  if (!model || !info) throw new RunFailure('no-model', whyNoModel(config, services.settings));
  const scope: AgentScope = { services, session, path, agent, team, info };
  const answerOnly = mustAnswer(info, path);
  const tools = answerOnly ? [] : await offeredTools(features, scope);
  return {
    model,
    info,
    system: systemPrompt(scope, tools, answerOnly),
    tools,
    options: optionsOf(scope),
    approval: agent.approval ?? 'risky',
    author: team.length > 1 ? { id: agent.id, name: agent.name } : undefined,
    coordinator: team[0].id,
    handles: handlesOf(team),
  };
}

/** A profile outlives a change of model, so what this model would refuse is left out. */
function optionsOf({ agent: { effort, temperature, maxOutput }, info }: AgentScope): ModelOptions {
  return {
    effort: info.efforts?.find((accepted) => accepted === effort),
    temperature: info.temperature === false ? undefined : temperature,
    maxOutput: maxOutput && Math.min(maxOutput, info.maxOutput ?? Infinity),
  };
}
