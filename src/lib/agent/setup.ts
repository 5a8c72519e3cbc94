import type { AgentConfig, ApprovalMode } from '$lib/domain/config';
import type { Author } from '$lib/domain/events';
import type { ModelInfo, ModelOptions, ModelRef } from '$lib/domain/models';
import type { Profile } from '$lib/domain/profiles';
import { handlesOf } from '$lib/domain/teams';
import { isAllowed } from '$lib/domain/tool-groups';
import { withinParents } from './children/permissions';
import { firstDay } from './date';
import { hasSmallWindow, lightSet } from './light-set';
import { activeConfig, teamOf, teamPrompt } from './members';
import { whyNoModel } from './missing-model';
import { agentOf, modelOf } from './model-choice';
import { RunFailure, type Run } from './run';
import { openTask } from './tasks/log';
import { TOOLS } from './tools';
import type { Tool } from './tools/tool';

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

/** What the tools and the system prompt are chosen from. */
interface Choice extends Place {
  agent: Profile;
  team: Profile[];
  info: ModelInfo;
}

/** The light set gains these while a task is open, since the task's reminder asks for them. */
const LIGHT_TASK_TOOLS = ['update_task_step', 'complete_task'];

const INTRODUCTION =
  'You are an assistant in Easel, where the user sees a chat beside a canvas that you both edit. ' +
  'Text in <context> tags comes from Easel, not from the user.';
const FORMAT =
  'Reply in Markdown. Tables, $math$ and mermaid blocks are drawn. Link a file as [name](path), or show a picture as ![name](path).';
const PREVIEWS = 'The canvas previews Markdown, HTML, SVG, Mermaid and CSV files.';
const WITH_CANVAS =
  'Put scripts and documents that the user will keep in the canvas, and do not repeat them in the chat. ' +
  'Prefer small edits to rewrites. The user can run Python and Bash canvases.';
const WITHOUT_CANVAS = 'Give code in a fenced block, which the user can open in the canvas.';
const WITHOUT_TOOLS =
  'You have no tools here: you cannot edit the canvas, read files or run code. Say so when asked to.';

/** The paragraphs of the system prompt, from the most general to the most particular. */
const PROMPT: ((choice: Choice, tools: Tool[]) => Promise<string | undefined> | string | undefined)[] = [
  () => INTRODUCTION,
  ({ info }) => (hasSmallWindow(info) ? FORMAT : `${FORMAT} ${PREVIEWS}`),
  (_, tools) => (tools.length === 0 ? WITHOUT_TOOLS : undefined),
  (_, tools) => (tools.some(({ spec }) => spec.name === 'open_canvas') ? WITH_CANVAS : WITHOUT_CANVAS),
  ({ path }) => firstDay(path),
  ({ services }) => titled('The user’s own instructions', services.settings.preferences.value.instructions),
  ({ services, session }) =>
    titled(
      'The project’s instructions',
      services.settings.projects.get(session.conversation.meta.value.project ?? '')?.instructions,
    ),
  ({ team, agent }) => teamPrompt(team, agent),
  ({ agent }) => titled('Your instructions', agent.instructions),
];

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
  const tools = [...toolsOf(choice), ...(await pluginToolsOf(choice))];
  const paragraphs = await Promise.all(PROMPT.map(async (paragraph) => paragraph(choice, tools)));
  return {
    model,
    info,
    system: paragraphs.filter(Boolean).join('\n\n'),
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
  const isSmall = hasSmallWindow(info);
  const light = [
    ...lightSet(agent.tools),
    'search_history',
    ...(isSmall && openTask(choice.path) ? LIGHT_TASK_TOOLS : []),
  ];
  return TOOLS.filter(({ spec }) => !isSmall || light.includes(spec.name))
    .filter(({ spec }) => isAllowed(spec.name, agent.tools))
    .filter((tool) => tool.offered?.(services, choice) ?? true);
}

/** The user switched these on one by one, so neither the tool groups nor a small window leaves them out. */
async function pluginToolsOf({ services, agent, info }: Choice): Promise<Tool[]> {
  if (info.tools === false || !agent.plugins?.length) return [];
  return (await import('./plugins/tools')).pluginTools(agent.plugins, services.settings);
}

/** A profile outlives a change of model, so what this model would refuse is left out. */
function optionsOf({ agent: { effort, temperature, maxOutput }, info }: Choice): ModelOptions {
  return {
    effort: info.efforts?.find((accepted) => accepted === effort),
    temperature: info.temperature === false ? undefined : temperature,
    maxOutput: maxOutput && Math.min(maxOutput, info.maxOutput ?? Infinity),
  };
}

function titled(title: string, text: string | undefined): string | undefined {
  return text?.trim() ? `${title}:\n${text.trim()}` : undefined;
}
