import type { InboxEntry } from '$lib/domain/conversation/conversation';
import type { UserEvent, UserMessage } from '$lib/domain/conversation/events';
import { nextSpeakerIn, turnsAt } from '$lib/domain/conversation/turns';
import { handlerOf, turnRulesOf } from '../feature';
import { activeAgentIn, teamIn } from '../members';
import { logNotices } from '../prompt/notices';
import type { Run } from '../run';

/** Puts a queued message on the path, after the context it was written in. False if it was withdrawn meanwhile. */
export async function addMessage(
  run: Run,
  entry: Extract<InboxEntry, { kind: 'message' }>,
): Promise<boolean> {
  const { doc, inbox } = run.session.conversation;
  // The message must reach the log even if a file cannot be read. The turn then meets the same error and shows it.
  await logNotices(run).catch(() => undefined);
  if (!inbox.get(entry.id)) return false;
  doc.transact(() => {
    run.append({ kind: 'user', ...entry.message });
    inbox.delete(entry.id);
  });
  return true;
}

/** Lets the user steer a turn: messages, and other requests that may join it, are logged between two of its steps. */
export async function addQueuedMessages(run: Run): Promise<void> {
  if (turnRulesOf(run)) return;
  for (const entry of run.queued) {
    // A stopped run would take the message and never answer it.
    run.signal.throwIfAborted();
    if (!run.isOnItsPath(entry)) continue;
    const handler = handlerOf(run.features, entry);
    if (handler?.joinsTurn) {
      await handler.handle(run, entry);
      run.session.conversation.inbox.delete(entry.id);
    } else if (entry.kind === 'message' && !entry.message.target && isForSpeaker(run, entry.message))
      await addMessage(run, entry);
    else return;
  }
}

/** Whether a message that was sent during a turn is for the agent at work. One for another agent waits until the turn ends. */
function isForSpeaker(run: Run, message: UserMessage): boolean {
  const team = teamIn(run);
  const sent: UserEvent = { ...message, kind: 'user', id: '', parent: run.tip, time: 0 };
  return nextSpeakerIn(turnsAt([...run.path, sent], team)) === activeAgentIn(team, run.path);
}
