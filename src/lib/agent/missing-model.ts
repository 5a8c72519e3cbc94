import type { AgentConfig } from '$lib/domain/config';
import type { Profile } from '$lib/domain/profiles';
import type { Settings } from '$lib/store/documents/settings';
import { modelOf, profileOf } from './model-choice';

/** The profile that leaves a conversation without a model, by naming one whose provider is gone. Connecting another does not help. */
export function profileWithMissingModel(config: AgentConfig, settings: Settings): Profile | undefined {
  const profile = profileOf(config, settings);
  return profile.model && !config.model && !modelOf(config, settings) ? profile : undefined;
}

export function whyNoModel(config: AgentConfig, settings: Settings): string {
  const profile = profileWithMissingModel(config, settings);
  return profile
    ? `The profile “${profile.name}” uses ${profile.model?.model}, whose provider was removed.`
    : 'No model is chosen for this conversation.';
}
