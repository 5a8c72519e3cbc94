import { canCompact } from '$lib/agent/compaction/split';
import { toast } from '../kit/toast';
import type { ConversationView } from '../state/view.svelte';

/** Asks for the context to be compacted. During a run, the request waits in the inbox. */
export function requestCompaction(view: ConversationView): void {
  const { path, inbox } = view.session.conversation;
  if (!canCompact(path.value)) return toast('There is nothing to compact yet.');
  if (view.run) toast('The context will be compacted when the agent has finished.');
  if (!inbox.value.some(({ kind }) => kind === 'compact')) view.request({ kind: 'compact' });
}
