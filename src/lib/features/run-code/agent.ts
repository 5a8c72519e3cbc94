import type { AgentFeature } from '$lib/agent/feature';
import { runCode } from './tool';

declare module '$lib/domain/conversation/events' {
  interface ToolOutcome {
    /** The id of the files that a script had written when it was cut short, which the user may keep. */
    leftovers?: string;
  }
}

export default { tools: [runCode] } satisfies AgentFeature;
