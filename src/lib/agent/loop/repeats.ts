/** A second tab or a second press may ask for the same thing again. It is done once. */
import type { InboxEntry } from '$lib/domain/conversation/conversation';
import type { Run } from '../run';

/** Undefined for what may be meant twice, as a new message may. */
function purposeOf(entry: InboxEntry): string | undefined {
  const { kind, after } = entry;
  if (entry.kind === 'message' && after !== undefined)
    return JSON.stringify([kind, after, entry.message.text]);
  if (entry.kind === 'goal' && after !== undefined) return JSON.stringify([kind, after, entry.goal]);
  return ['resume', 'resume-goal', 'compact'].includes(kind) ? JSON.stringify([kind, after]) : undefined;
}

/** Does a request's work, and until it ends drops every other request for the same. */
export async function withoutRepeats(
  entry: InboxEntry,
  run: Run,
  work: (run: Run) => Promise<void>,
): Promise<void> {
  const { inbox } = run.session.conversation;
  const purpose = purposeOf(entry);
  const unwatch = inbox.subscribe(() => {
    for (const other of purpose ? run.queued : []) if (purposeOf(other) === purpose) inbox.delete(other.id);
  });
  await work(run).finally(unwatch);
}

/** Whether a request to go on was made at a point from which the conversation has since gone on. */
export function isOutdated({ kind, after, viewed }: InboxEntry, { path }: Run): boolean {
  if ((kind !== 'resume' && kind !== 'resume-goal') || after !== undefined) return false;
  const at = path.findIndex(({ id }) => id === viewed);
  return at >= 0 && path.slice(at + 1).some((event) => event.kind === 'assistant' || event.kind === 'error');
}
