import { withHandle } from '$lib/base/pool';
import type { ConversationMeta } from '$lib/domain/conversation/conversation';
import { Conversation } from '../documents/conversation';
import { conversationDoc } from '../documents/document-ids';
import type { Store } from '../store';

export function updateMeta(store: Store, id: string, changes: Partial<ConversationMeta>): Promise<void> {
  return withHandle(store.open(conversationDoc(id)), ({ doc }) => Conversation.of(doc).meta.update(changes));
}
