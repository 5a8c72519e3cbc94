import type { AgentFeature } from '$lib/agent/feature';
import { enabledPlugins } from '$lib/agent/model-choice';
import { skillNotice } from './skill-notice';

export default {
  async tools({ agent, services }) {
    const enabled = enabledPlugins(agent, services.settings).filter((plugin) => plugin.kind === 'skill');
    return enabled.length > 0 ? [(await import('./skills')).skillTool(enabled)] : [];
  },
  notices: [skillNotice],
} satisfies AgentFeature;
