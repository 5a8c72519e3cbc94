import type { AgentConfig, ApprovalMode } from '$lib/domain/config';
import type { Author } from '$lib/domain/conversation/events';
import { canvasAt } from '$lib/domain/conversation/folds';
import type { ModelInfo, ModelOptions, ModelRef } from '$lib/domain/models';
import { handlesOf } from '$lib/domain/teams';
import { isAllowed } from '$lib/domain/tool-groups';
import { withinParents } from '$lib/features/children/permissions';
import { openTask } from '$lib/features/tasks/log';
import { activeConfig, teamOf } from '../members';
import { whyNoModel } from '../missing-model';
import { agentOf, modelOf } from '../model-choice';
import { RunFailure, type Run } from '../run';
import type { Tool } from '../tool';
import { TOOLS } from '../tools';
import { hasSmallWindow, lightSet } from './light-set';
import { mustAnswer } from './looping';
import { systemPrompt, type Choice } from './system-prompt';

/** Who answers, and with what. It holds no changing state, so each request can extend the one before. */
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
  /** Of the team, by profile. */
  handles: ReadonlyMap<string, string>;
}

/** A place in a conversation. A run is one. */
export type Place = Pick<Run, 'services' | 'session' | 'path'>;

/** The light set gains these while a task is open, since the task's reminder asks for them. */
const LIGHT_TASK_TOOLS = ['update_task_step', 'complete_task'];

/** Resolves the profile and overrides of the agent whose turn it is. */
export async function setupOf(
  { services, session, path }: Place,
  shared: AgentConfig = session.conversation.meta.value,
): Promise<Setup> {
  const team = teamOf(shared, services.settings);
  const config = activeConfig(shared, path, services.settings);
  const agent = await withinParents(services, session, agentOf(config, services.settings));
  const model = modelOf(config, services.settings);
  const info = model && services.connections.infoOf(model);
  if (!model || !info) throw new RunFailure('no-model', whyNoModel(config, services.settings));
  const choice: Choice = { services, session, path, agent, team, info };
  const answerOnly = mustAnswer(info, path);
  const tools = answerOnly ? [] : [...toolsOf(choice), ...(await pluginToolsOf(choice))];
  return {
    model,
    info,
    system: systemPrompt(choice, tools, answerOnly),
    tools,
    options: optionsOf(choice),
    approval: agent.approval ?? 'risky',
    author: team.length > 1 ? { id: agent.id, name: agent.name } : undefined,
    coordinator: team[0].id,
    handles: handlesOf(team),
  };
}

function toolsOf(choice: Choice): Tool[] {
  const { services, agent, info } = choice;
  if (info.tools === false) return [];
  return (hasSmallWindow(info) ? lightTools(choice) : TOOLS)
    .filter(({ spec }) => isAllowed(spec.name, agent.tools))
    .filter((tool) => tool.offered?.(services, choice) ?? true);
}

/** A small model reaches for whatever it is shown, so it is shown only what it can use now. */
function lightTools({ agent, session, path }: Choice): Tool[] {
  const names = [
    ...lightSet(agent.tools).filter((name) => name !== 'edit_canvas' || canvasAt(path)),
    'search_history',
    ...(openTask({ session, path }) ? LIGHT_TASK_TOOLS : []),
  ];
  const tools = TOOLS.filter(({ spec }) => names.includes(spec.name));
  return tools.map((tool) => ({ ...tool, spec: tool.lightSpec ?? tool.spec }));
}

/** The user switched these on one by one, so neither the tool groups nor a small window leaves them out. */
async function pluginToolsOf({ services, agent, info }: Choice): Promise<Tool[]> {
  if (info.tools === false || !agent.plugins?.length) return [];
  return (await import('$lib/features/plugins/tools')).pluginTools(agent.plugins, services.settings);
}

/** A profile outlives a change of model, so what this model would refuse is left out. */
function optionsOf({ agent: { effort, temperature, maxOutput }, info }: Choice): ModelOptions {
  return {
    effort: info.efforts?.find((accepted) => accepted === effort),
    temperature: info.temperature === false ? undefined : temperature,
    maxOutput: maxOutput && Math.min(maxOutput, info.maxOutput ?? Infinity),
  };
}
