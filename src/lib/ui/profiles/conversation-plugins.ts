import { agentOf } from '$lib/agent/model-choice';
import type { ConversationView } from '../state/view.svelte';
import { choiceOf, type PluginChoice } from './plugin-choice';

/** A conversation's plugins. They are those of its profile until the user changes one. */
export function choiceIn({ meta, settings, session }: ConversationView): PluginChoice {
  return choiceOf(agentOf(meta, settings).plugins, (plugins) =>
    session.conversation.meta.update({ plugins }),
  );
}
