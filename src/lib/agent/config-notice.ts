import { configOf } from '$lib/domain/config';
import { configAt } from '$lib/domain/folds';
import type { Notice } from './context';
import { modelOf } from './model-choice';
import type { Run } from './run';

/** Logs a change of configuration, for branches. The model is told nothing. */
export function configNotice({ session, services: { settings }, path }: Run): Notice | undefined {
  const { meta } = session.conversation;
  // A conversation keeps the model that it began with, even if the default changes later.
  if (!meta.value.model)
    meta.update({ model: modelOf(meta.value, settings.preferences.value, settings.connections.value) });
  const config = configOf(meta.value);
  return JSON.stringify(config) === JSON.stringify(configAt(path) ?? {}) ? undefined : { note: '', config };
}
