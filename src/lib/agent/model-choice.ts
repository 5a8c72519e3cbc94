import type { ConversationMeta } from '$lib/domain/conversation';
import type { ModelRef } from '$lib/domain/models';
import type { Settings } from '$lib/store/settings';

/** A conversation's model. If its connection is gone there is none: its text never moves to another provider unasked. */
export function modelOf(meta: ConversationMeta, settings: Settings): ModelRef | undefined {
  const ref = meta.model ?? settings.preferences.value.defaultModel;
  return ref && settings.connections.get(ref.connection) ? ref : undefined;
}

/** The model for a conversation's titles, summaries and judges: its own, unless the user chose another. */
export function helperModelOf(meta: ConversationMeta, settings: Settings): ModelRef | undefined {
  return settings.preferences.value.helperModel ?? modelOf(meta, settings);
}
