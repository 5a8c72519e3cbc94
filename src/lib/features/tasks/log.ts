import { activeAgentIn, teamIn } from '$lib/agent/members';
import type { Run } from '$lib/agent/run';
import { excerpt } from '$lib/base/text';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { checkpointTime } from '$lib/workspace/files/written-since';
import type { Session } from '$lib/workspace/session';
import { artifactsOf } from './artifacts';
import { withCarriedTasks } from './carried-tasks';
import { foldTasks, openTaskOf, type Task, type TaskAction, type TaskChange } from './model';

const TITLE_LENGTH = 60;

/** One version of a conversation, such as the one that a run is in. */
interface ConversationVersion {
  session: Session;
  path: readonly ConversationEvent[];
}

/** The tasks of a path. `pending` are changes that are still in the inbox, and are applied on top. */
export function tasksAt({ session, path }: ConversationVersion, pending: TaskChange[] = []): Task[] {
  const logged = withCarriedTasks(path, session.conversation.tree).flatMap((event) =>
    event.kind === 'task' ? event.change : [],
  );
  const isOpen = !!openTaskOf(foldTasks(logged));
  return foldTasks([...logged, ...pending.filter(({ action }) => action !== 'start' || !isOpen)]);
}

export function openTask(version: ConversationVersion): Task | undefined {
  return openTaskOf(tasksAt(version));
}

/**
 * The id of the open task to carry over when the user edits a message from before its start. A task that the agent
 * started in answer to that very message is dropped, since it would block a plan for the new message.
 */
export function taskToCarry(run: Run, replaced: readonly ConversationEvent[]): string | undefined {
  const id = openTask({ session: run.session, path: replaced })?.id;
  if (tasksAt(run).some((task) => task.id === id)) return undefined;
  const [message, next] = replaced.slice(run.path.length).filter(({ kind }) => kind === 'user');
  // Times are compared and not positions, since a branch puts a carried task's start after the message that carried it.
  const isFromAnswer = replaced
    .filter(({ time }) => time > (message?.time ?? Infinity) && time < (next?.time ?? Infinity))
    .flatMap((event) => (event.kind === 'task' ? event.change : []))
    .some(({ task, action, by }) => task === id && action === 'start' && by);
  return isFromAnswer ? undefined : id;
}

/** Logs a change. False if it no longer applies, as when the agent closed the task while the user's click was queued. */
export async function changeTask(run: Run, change: TaskChange): Promise<boolean> {
  const { session } = run;
  const since = await checkpointTime(session.workspace);
  const open = openTask(run);
  if (change.action === 'start') {
    if (open) return false;
    const { meta } = session.conversation;
    if (!meta.value.title && !run.path.some(({ kind }) => kind === 'user'))
      meta.update({ title: excerpt(change.goal, TITLE_LENGTH) });
    run.append({ kind: 'task', change: { ...change, since } });
  } else {
    if (open?.id !== change.task) return false;
    const ending = change.action !== 'step' && { artifacts: artifactsOf(session.workspace, open) };
    run.append({ kind: 'task', change: { ...change, ...ending } });
  }
  return true;
}

export function changeAsAgent(run: Run, task: string, action: TaskAction): Promise<boolean> {
  const { name } = activeAgentIn(teamIn(run), run.path);
  return changeTask(run, { ...action, task, by: name });
}
