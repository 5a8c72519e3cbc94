import type { AgentFeature } from '$lib/agent/feature';
import { searchHistory } from './tool';

export default { tools: [searchHistory] } satisfies AgentFeature;
