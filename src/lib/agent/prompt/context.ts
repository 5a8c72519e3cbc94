import type { InboxEntry } from '$lib/domain/conversation/conversation';
import type { ContextEvent, NewEvent, UserEvent, UserMessage } from '$lib/domain/conversation/events';
import { dueIn, turnsAt } from '$lib/domain/conversation/turns';
import { actionAt } from '$lib/features/actions/intent';
import { childNotice } from '$lib/features/children/reports';
import { goalNotice } from '$lib/features/goals/log';
import { skillNotice } from '$lib/features/skills/skill-notice';
import { changeTask } from '$lib/features/tasks/log';
import { taskNotice } from '$lib/features/tasks/reminder';
import { activeIn, teamIn } from '../members';
import type { Run } from '../run';
import { configNotice } from './config-notice';
import { dateNotice } from './date';
import { fileNotice } from './file-notice';

export type Notice = Omit<NewEvent<ContextEvent>, 'kind'>;

/** Each says what the model should be told now, if anything. For state that must outlast a summary, see `run.eventsInContext`. */
const NOTICES: ((run: Run) => Promise<Notice | undefined> | Notice | undefined)[] = [
  skillNotice,
  configNotice,
  dateNotice,
  fileNotice,
  taskNotice,
  goalNotice,
  childNotice,
];

/** Changing state reaches the model as events and never in the system prompt, so that prompt caches hit. */
export async function noteContext(run: Run): Promise<void> {
  for (const noticeOf of NOTICES) {
    const notice = await noticeOf(run);
    if (notice) run.append({ kind: 'context', ...notice });
  }
}

/** Puts a queued message on the path, after the context it was written in. False if it was withdrawn meanwhile. */
export async function addMessage(
  run: Run,
  entry: Extract<InboxEntry, { kind: 'message' }>,
): Promise<boolean> {
  const { doc, inbox } = run.session.conversation;
  // The message must reach the log even if a file cannot be read. The turn then meets the same error and shows it.
  await noteContext(run).catch(() => undefined);
  if (!inbox.get(entry.id)) return false;
  doc.transact(() => {
    run.append({ kind: 'user', ...entry.message });
    inbox.delete(entry.id);
  });
  return true;
}

/**
 * Lets the user steer: messages and changes to the task that are queued during a turn join it between two steps.
 * An AI Action has a turn to itself, since the last reply of that turn is written to its file.
 */
export async function addQueuedMessages(run: Run): Promise<void> {
  if (actionAt(run.path)) return;
  for (const entry of run.queued) {
    // A stopped run would take the message and never answer it.
    run.signal.throwIfAborted();
    if (!run.isAddressedBy(entry)) continue;
    if (entry.kind === 'task') {
      await changeTask(run, entry.change);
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
  return dueIn(turnsAt([...run.path, sent], team)) === activeIn(team, run.path);
}
