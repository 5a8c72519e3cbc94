import type { AgentFeature } from '$lib/agent/feature';
import { commitNotice } from './report';
import { proposeCommit } from './tool';
import { updateNotice } from './update/report';

export default { tools: [proposeCommit], notices: [updateNotice, commitNotice] } satisfies AgentFeature;
