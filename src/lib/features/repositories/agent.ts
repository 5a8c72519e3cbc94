import type { AgentFeature } from '$lib/agent/feature';
import { checkoutNotice, instructionsNotice } from './notices';

export default { notices: [checkoutNotice, instructionsNotice] } satisfies AgentFeature;
