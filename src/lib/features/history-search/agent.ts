import type { AgentFeature } from '$lib/agent/feature';
import { searchHistory } from './tool';

export const historySearch: AgentFeature = { tools: [searchHistory] };
