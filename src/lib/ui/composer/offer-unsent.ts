import type { App } from '$lib/app';
import { RESCUED_PREFIX } from '$lib/store/documents/document-ids';
import { offer } from '../kit/offer';
import type { ConversationView } from '../state/view.svelte';

/** Offers to copy unsent text whose conversation was deleted elsewhere, unless sync has already rescued it. */
export async function offerUnsent(
  { app, session, unsavedMessages }: ConversationView,
  written: string[],
  draft: string,
): Promise<void> {
  const typed = new Set([...written, ...unsavedMessages.map(({ text }) => text), draft]);
  // If the rescued text cannot be read, all the unsent text is offered.
  const kept = await rescuedText(app, session.id).catch(() => '');
  const lost = [...typed].filter((text) => !kept.includes(text.trim())).join('\n\n');
  if (lost)
    offer({
      message: 'The conversation was deleted before your message was sent.',
      label: 'Copy the message',
      onselect: () => navigator.clipboard.writeText(lost),
      isOnlyCopy: true,
    });
}

async function rescuedText({ sync }: App, conversation: string): Promise<string> {
  const id = sync.rescued.value.find((doc) => doc.startsWith(`${RESCUED_PREFIX}${conversation}/`));
  if (!id) return '';
  const { describeRescued } = await import('$lib/sync/rescue/rescued-work');
  return (await describeRescued(sync.host, id)).texts.join('\n');
}
