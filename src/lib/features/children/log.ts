import type { Run } from '$lib/agent/run';
import { withWholeReplies } from '$lib/domain/conversation/continuation';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { isUnfinished } from '$lib/domain/conversation/unfinished';
import type { Session } from '$lib/workspace/session';
import { foldChildren, type Child, type ChildEnd } from './model';

export function childrenIn(events: readonly ConversationEvent[], parent: string): Child[] {
  return foldChildren(
    events.flatMap((event) => (event.kind === 'child' ? event.change : [])),
    parent,
  );
}

/** The children that are running, whichever version of the conversation launched them. */
export function runningChildren({ session, services }: Run): Child[] {
  const children = childrenIn(session.conversation.tree.ofKind('child'), session.id);
  return children.filter(({ child }) => services.runs.states.value.has(child));
}

/** How a child that is no longer running ended. One that was cut off by a closed tab counts as stopped. */
export function childOutcome({ id, conversation, deleted }: Session): { status: ChildEnd; answer: string } {
  if (deleted.value) return { status: 'deleted', answer: '' };
  const path = conversation.path.value;
  const failure = path.at(-1);
  if (failure?.kind === 'error') return { status: 'failed', answer: failure.message };
  const last = withWholeReplies(path).findLast(({ kind }) => kind === 'assistant' || kind === 'child');
  const waiting = childrenIn(path, id).some(({ report }) => !report);
  if (last?.kind !== 'assistant') return { status: 'stopped', answer: '' };
  return { status: waiting || isUnfinished(path) ? 'stopped' : 'done', answer: last.text };
}
