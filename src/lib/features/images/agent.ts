import type { AgentFeature } from '$lib/agent/feature';
import { generateImage } from './tool';

export const images: AgentFeature = { tools: [generateImage] };
