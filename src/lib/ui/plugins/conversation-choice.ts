import { agentOf } from '$lib/agent/model-choice';
import type { ConversationView } from '../chat/view.svelte';
import { choiceOf, type PluginChoice } from './choice';

/** It follows the conversation's profile until the first change. */
export function choiceIn({ meta, settings, session }: ConversationView): PluginChoice {
  return choiceOf(agentOf(meta, settings).plugins, (plugins) =>
    session.conversation.meta.update({ plugins }),
  );
}
