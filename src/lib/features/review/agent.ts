import type { AgentFeature } from '$lib/agent/feature';

export default {} satisfies AgentFeature;
