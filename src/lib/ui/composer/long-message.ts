import { checkLength, MESSAGE_FILE } from '$lib/agent/compaction/too-long';
import { setupOf } from '$lib/agent/prompt/setup';
import { confirm } from '../kit/overlays/ask';
import type { ConversationView } from '../state/view.svelte';
import type { ComposerState } from './composer-state.svelte';

/** Whether the draft is too long for the model. If so, it offers to move the text into an attachment. */
export async function refuseIfTooLong(
  composer: ComposerState,
  { app, session }: ConversationView,
): Promise<boolean> {
  const { text } = composer.draft;
  const path = session.conversation.path.value;
  // A failure is ignored here, because the run will hit it again and report it.
  const setup = await setupOf({ services: app, session, path }).catch(() => undefined);
  // In a team, only the run knows whose model will answer.
  const message = setup && !setup.author && checkLength(text, path, setup);
  if (!message) return false;
  if (await confirm({ title: 'Too long for this model', message, action: 'Attach as a file' }))
    await composer.moveToFile(text, MESSAGE_FILE);
  return true;
}
