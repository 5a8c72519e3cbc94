import { withModel } from '$lib/agent/members';
import type { ReplyItem, TranscriptItem, UserItem } from '$lib/domain/conversation/transcript';
import type { ModelRef } from '$lib/domain/models';
import { changesBy } from '$lib/workspace/reply-changes';
import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
import type { ConversationView } from '../state/view.svelte';
import { offerUndo } from './undo/undo-questions';

/** Offers to undo what the item and everything after it did to files. False if the user backs out. */
async function askToUndoChanges({ session }: ConversationView, item: TranscriptItem): Promise<boolean> {
  const path = session.conversation.path.value;
  const replaced = path.slice(path.findIndex(({ id }) => id === item.id));
  const changes = changesBy(session.workspace, replaced, UnsavedChanges.of(session).kept.value);
  return changes.length === 0 || offerUndo(session, changes);
}

/** Sends another version of a message. False if the user backs out. */
export async function editMessage(view: ConversationView, item: UserItem, text: string): Promise<boolean> {
  const { requestForEdit } = await import('$lib/agent/resend');
  const request = await requestForEdit(view.app, view.session, item.event, text);
  if (!(await askToUndoChanges(view, item))) return false;
  view.request(request);
  return true;
}

/** Asks for another version of a reply. If a `model` is given, the conversation keeps it afterwards. */
export async function regenerate(view: ConversationView, item: ReplyItem, model?: ModelRef): Promise<void> {
  if (!(await askToUndoChanges(view, item))) return;
  if (model) view.session.conversation.meta.update(withModel(model, item.author, view.meta, view.settings));
  view.request({ kind: 'resume', after: item.after });
}

/** The conversations that are being branched. Copying takes a moment, so a second press is ignored. */
const branching = new WeakSet<ConversationView>();

export async function branchFrom(view: ConversationView, item: UserItem | ReplyItem): Promise<void> {
  if (branching.has(view)) return;
  branching.add(view);
  try {
    const { openBranch } = await import('./open-branch');
    await openBranch(view, item);
  } finally {
    branching.delete(view);
  }
}
