import type { AgentFeature } from '$lib/agent/feature';
import { exportFile } from './tool';

export default { tools: [exportFile] } satisfies AgentFeature;
