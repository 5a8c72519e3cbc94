import type { ModelOptions, ModelRef } from './models';
import type { ToolGroup } from './tool-groups';

/** When a tool call waits for the user: whenever it runs code or acts outside, when it is risky, or never. */
export type ApprovalMode = 'always' | 'risky' | 'never';

/** How an agent behaves. A profile sets any of this, and a conversation can override each field. */
export interface AgentSettings extends Omit<ModelOptions, 'topP'> {
  model?: ModelRef;
  instructions?: string;
  /** Missing allows every group. */
  tools?: ToolGroup[];
  approval?: ApprovalMode;
  /** The ids of the skills and MCP servers that are switched on. */
  plugins?: string[];
}

/** A conversation's profile and its overrides. The log records each change, so a branch gets it as it stood. */
export interface AgentConfig extends AgentSettings {
  profile?: string;
  /** The profiles of its other agents, when it has a team. */
  members?: string[];
  /** Models chosen in this conversation for those agents in place of their own, by profile id. */
  memberModels?: Record<string, ModelRef>;
}

type EveryField<T> = { [Field in keyof Required<T>]: T[Field] };

/** Picks the configuration's fields. All are present, so spreading the result also clears those that are unset. */
export function configOf(config: AgentConfig): EveryField<AgentConfig> {
  return {
    profile: config.profile,
    members: config.members,
    memberModels: config.memberModels,
    model: config.model,
    instructions: config.instructions,
    effort: config.effort,
    temperature: config.temperature,
    maxOutput: config.maxOutput,
    tools: config.tools,
    approval: config.approval,
    plugins: config.plugins,
  };
}

/** The fields of a configuration that are set. */
export function overridesOf(config: AgentConfig): AgentConfig {
  return Object.fromEntries(Object.entries(configOf(config)).filter(([, value]) => value !== undefined));
}
