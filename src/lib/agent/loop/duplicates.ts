/** A second tab or a second press may ask for the same thing again. It is done once. */
import type { InboxEntry } from '$lib/domain/conversation/conversation';
import { handlerOf, type Work } from '../feature';
import type { Run } from '../run';

function keyOf({ features }: Run, entry: InboxEntry): string | undefined {
  const key = handlerOf(features, entry)?.duplicateKey?.(entry);
  return key === undefined ? undefined : JSON.stringify([entry.kind, key]);
}

/** Does a request's work, and until it ends drops every duplicate of the request from the inbox. */
export async function withoutDuplicates(entry: InboxEntry, run: Run, work: Work): Promise<void> {
  const { inbox } = run.session.conversation;
  const key = keyOf(run, entry);
  const unwatch = inbox.subscribe(() => {
    for (const other of key ? run.queued : []) if (keyOf(run, other) === key) inbox.delete(other.id);
  });
  await work(run).finally(unwatch);
}

/** Whether a request to continue was made at a point from which the conversation has since gone on. */
export function isOutdated({ after, viewed }: InboxEntry, { path }: Run): boolean {
  if (after !== undefined) return false;
  const at = path.findIndex(({ id }) => id === viewed);
  return at >= 0 && path.slice(at + 1).some((event) => event.kind === 'assistant' || event.kind === 'error');
}
