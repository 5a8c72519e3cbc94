import type { AgentFeature } from '$lib/agent/feature';
import { enabledPlugins } from '$lib/agent/model-choice';

export default {
  async tools({ agent, services }) {
    const enabled = enabledPlugins(agent, services.settings).filter((plugin) => plugin.kind === 'server');
    return enabled.length > 0 ? (await import('./server-tools')).serverTools(enabled) : [];
  },
} satisfies AgentFeature;
