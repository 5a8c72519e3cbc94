import { goto } from '$app/navigation';
import { branch, missingAt } from '$lib/agent/branch';
import { textToResend } from '$lib/agent/resend';
import { isReference } from '$lib/domain/conversation/events';
import type { ReplyItem, UserItem } from '$lib/domain/conversation/transcript';
import { toast } from '../kit/toast';
import type { ConversationView } from '../state/view.svelte';

/** A branch from a reply includes it. One from a user's message starts before it, with that message in the composer. */
export async function openBranch(
  { app, session }: ConversationView,
  item: UserItem | ReplyItem,
): Promise<void> {
  const upTo = item.kind === 'user' ? item.event.parent : item.last;
  await branch(app, session, upTo, async (id) => {
    if (item.kind === 'user') {
      const { attachments = [] } = item.event;
      const files = attachments.flatMap((each) =>
        !isReference(each) && session.workspace.get(each.file) ? each.file : [],
      );
      const text = await textToResend(app, session, item.event);
      // Each scanned page of a PDF is an attachment that names the same file.
      app.drafts.set(id, { text, files: [...new Set(files)], reference: attachments.find(isReference) });
    }
    await goto(`#/c/${id}`);
    const missing = missingAt(session, upTo);
    if (missing) toast(missing);
  });
}
