import { configOf } from '$lib/domain/config';
import { configAt } from '$lib/domain/conversation/folds';
import type { Notice } from '../feature';
import { wouldLeave } from '../model-calls/local-conversations';
import { modelOf, profileOf } from '../model-choice';
import type { Run } from '../run';

/** Logs a change of configuration, for branches. The model is told nothing. */
export function configNotice(run: Run): Notice | undefined {
  const { settings } = run.services;
  const { meta } = run.session.conversation;
  // A conversation keeps the profile and model that it began with, even if the defaults change later.
  if (!meta.value.profile) meta.update({ profile: profileOf(meta.value, settings).id });
  const model = modelOf(meta.value, settings);
  // A model that is set here counts as picked, so one that the user must be asked about stays the profile's.
  if (!meta.value.model && model && !wouldLeave(run, model)) meta.update({ model });
  const config = configOf(meta.value);
  return JSON.stringify(config) === JSON.stringify(configAt(run.path) ?? {})
    ? undefined
    : { note: '', config };
}
