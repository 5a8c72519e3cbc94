import { goto } from '$app/navigation';
import type { ReplyItem, UserItem } from '$lib/domain/conversation/transcript';
import { commandFor } from '$lib/features/goals/command';
import { goalSetBy } from '$lib/features/goals/log';
import { branch, missingAt } from '$lib/workspace/branch';
import { toast } from '../kit/toast';
import type { ConversationView } from '../state/view.svelte';

/** A branch from a reply includes it. One from a user's message starts before it, with that message in the composer. */
export async function openBranch(
  { app, session }: ConversationView,
  item: UserItem | ReplyItem,
): Promise<void> {
  const upTo = item.kind === 'user' ? item.event.parent : item.last;
  const id = await branch(app.sessions, session, upTo);
  const missing = missingAt(session, upTo);
  if (item.kind === 'user') {
    const { text, attachments = [] } = item.event;
    const files = attachments.map(({ file }) => file).filter((file) => session.workspace.get(file));
    const goal = goalSetBy(session.conversation.tree, item.id);
    app.drafts.set(id, { text: goal ? commandFor(goal) : text, files });
  }
  await goto(`#/c/${id}`);
  if (missing) toast(missing);
}
