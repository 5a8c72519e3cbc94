import type { ConversationMeta } from '$lib/domain/conversation';
import type { Connection, ModelRef } from '$lib/domain/models';
import type { Preferences } from '$lib/domain/preferences';
import type { Settings } from '$lib/store/settings';

/** A conversation's model. If its connection is gone there is none: its text never moves to another provider unasked. */
export function modelOf(
  meta: ConversationMeta,
  preferences: Preferences,
  connections: Connection[],
): ModelRef | undefined {
  const ref = meta.model ?? preferences.defaultModel;
  return connections.some(({ id }) => id === ref?.connection) ? ref : undefined;
}

/** The model for a conversation's titles, summaries and judges: its own, unless the user chose another. */
export function helperModelOf(meta: ConversationMeta, settings: Settings): ModelRef | undefined {
  const { preferences, connections } = settings;
  return preferences.value.helperModel ?? modelOf(meta, preferences.value, connections.value);
}
