import { configOf } from '$lib/domain/config';
import { configAt } from '$lib/domain/folds';
import type { Notice } from './context';
import { modelOf, profileOf } from './model-choice';
import type { Run } from './run';

/** Logs a change of configuration, for branches. The model is told nothing. */
export function configNotice({ session, services: { settings }, path }: Run): Notice | undefined {
  const { meta } = session.conversation;
  // A conversation keeps the profile and model that it began with, even if the defaults change later.
  if (!meta.value.profile) meta.update({ profile: profileOf(meta.value, settings).id });
  if (!meta.value.model) meta.update({ model: modelOf(meta.value, settings) });
  const config = configOf(meta.value);
  return JSON.stringify(config) === JSON.stringify(configAt(path) ?? {}) ? undefined : { note: '', config };
}
