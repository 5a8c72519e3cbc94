import type { AgentFeature } from '$lib/agent/feature';
import { generateImage } from './tool';

export default { tools: [generateImage] } satisfies AgentFeature;
