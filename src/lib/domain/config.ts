import type { ModelRef } from './models';

/** When a tool call waits for the user: whenever it runs code or acts outside, when it is risky, or never. */
export type ApprovalMode = 'always' | 'risky' | 'never';

/** How a conversation's agent behaves. The log records each change, so a branch gets it as it stood. */
export interface AgentConfig {
  model?: ModelRef;
  approval?: ApprovalMode;
}

/** Every field is present, so that spreading the result also clears those that are unset. */
export function configOf({ model, approval }: AgentConfig): {
  [Field in keyof Required<AgentConfig>]: AgentConfig[Field];
} {
  return { model, approval };
}
