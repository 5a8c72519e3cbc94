import type { AgentFeature } from '$lib/agent/feature';
import { runCodeTool } from './tool';

declare module '$lib/domain/conversation/events' {
  interface ToolOutcome {
    /** The id of the files that a script had written when it was cut short, which the user may keep. */
    leftovers?: string;
  }
}

export const runCode: AgentFeature = { tools: [runCodeTool] };
