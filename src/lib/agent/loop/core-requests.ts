import { continuationNote } from '$lib/domain/conversation/continuation';
import { asLongWork } from '$lib/domain/conversation/long-work';
import { compact, undoSummary } from '../compaction/compact';
import type { AgentFeature } from '../feature';
import { extendLimits } from '../model-calls/spend';
import type { Run } from '../run';
import { addMessage } from './messages';
import { takeTurns } from './team';

export const CORE_REQUESTS: AgentFeature['requests'] = {
  message: {
    handle: async (run, entry) => ((await addMessage(run, entry)) ? takeTurns : undefined),
    // A new message may be meant twice, but an edit is not.
    duplicateKey: ({ after, message }) => (after === undefined ? undefined : [after, message.text]),
    isMessage: true,
  },

  resume: {
    async handle(run, { pastLimit }) {
      if (pastLimit) await extendLimits(run);
      askForRest(run);
      return takeTurns;
    },
    duplicateKey: ({ after }) => [after],
    resumes: true,
  },

  compact: {
    handle: () => async (run) => void (await compact(run)),
    duplicateKey: ({ after }) => [after],
  },

  'undo-summary': { handle: (run, { summary }) => void undoSummary(run, summary) },

  dismiss: { handle: (run, { error }) => void dismissFailure(run, error) },
};

/** If the path ends in a reply that was cut off, asks the model for the rest of it. */
export function askForRest(run: Run): void {
  const note = continuationNote(run.path);
  if (note) run.append({ kind: 'context', note });
}

/** Removes a failure, and with it a message that never got an answer. */
function dismissFailure({ session: { conversation } }: Run, error: string): void {
  const removed: string[] = [];
  const failure = conversation.tree.get(error);
  // Neither of these is any fault of the message before it.
  const keepsMessage = failure?.kind === 'error' && ['summary', 'limit'].includes(failure.cause);
  let passedMessage = false;
  for (const { id, kind, parent } of conversation.tree.pathTo(error).reverse()) {
    const isLeaf = conversation.tree.childrenOf(id).every((child) => removed.includes(child.id));
    // The note after a child's report holds its answer, which the model is told only once.
    const isAside =
      kind === 'summary-failed' ||
      kind === 'omission' ||
      (kind === 'context' && asLongWork(conversation.tree.get(parent ?? ''))?.kind !== 'child');
    const removable = isAside || (!passedMessage && (kind === 'error' || (kind === 'user' && !keepsMessage)));
    if (!isLeaf || !removable) break;
    passedMessage ||= kind === 'user';
    removed.push(id);
  }
  conversation.remove(removed);
}
