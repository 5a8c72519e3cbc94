import type { AgentFeature } from '$lib/agent/feature';
import { runCode } from './tool';

export default { tools: [runCode] } satisfies AgentFeature;
