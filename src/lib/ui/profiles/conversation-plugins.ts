import { agentOf } from '$lib/agent/model-choice';
import type { ConversationView } from '../state/view.svelte';
import { choiceOf, type PluginChoice } from './plugin-choice';

/** It follows the conversation's profile until the first change. */
export function choiceIn({ meta, settings, session }: ConversationView): PluginChoice {
  return choiceOf(agentOf(meta, settings).plugins, (plugins) =>
    session.conversation.meta.update({ plugins }),
  );
}
