import { newId } from '$lib/domain/ids';
import type { ModelRef, Usage } from '$lib/domain/models';
import type { Conversation } from '$lib/store/conversation';

export function recordSpend(
  conversation: Conversation,
  purpose: string,
  model: ModelRef,
  usage: Usage | undefined,
): void {
  if (usage) conversation.spend.put({ id: newId(), time: Date.now(), purpose, model, usage });
}
