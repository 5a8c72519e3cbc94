import type { AgentFeature } from '$lib/agent/feature';
import { revertNotice } from './revert-notice';

export default { notices: [revertNotice] } satisfies AgentFeature;
