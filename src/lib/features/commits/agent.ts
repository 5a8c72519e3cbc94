import type { AgentFeature } from '$lib/agent/feature';
import { commitNotice } from './report';
import { proposeCommit } from './tool';

export default { tools: [proposeCommit], notices: [commitNotice] } satisfies AgentFeature;
