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
interface Version {
  session: Session;
  path: readonly ConversationEvent[];
}

/** The tasks of a path, with changes that are still on their way to it. */
export function tasksAt({ session, path }: Version, pending: TaskChange[] = []): Task[] {
  const logged = withCarriedTasks(path, session.conversation.tree).flatMap((event) =>
    event.kind === 'task' ? event.change : [],
  );
  const isOpen = !!openTaskOf(foldTasks(logged));
  return foldTasks([...logged, ...pending.filter(({ action }) => action !== 'start' || !isOpen)]);
}

export function openTask(version: Version): Task | undefined {
  return openTaskOf(tasksAt(version));
}

/**
 * The task that stays open when the message after the run's tip is replaced, though it began later. One that an agent
 * started in answer to that very message goes with it, as it would block the plan for the new one.
 */
export function taskToCarry(run: Run, replaced: readonly ConversationEvent[]): string | undefined {
  const id = openTask({ session: run.session, path: replaced })?.id;
  if (tasksAt(run).some((task) => task.id === id)) return undefined;
  const [message, next] = replaced.slice(run.path.length).filter(({ kind }) => kind === 'user');
  // By time, since a branch holds a carried task's start right after the message that carried it.
  const isFromAnswer = replaced
    .filter(({ time }) => time > (message?.time ?? Infinity) && time < (next?.time ?? Infinity))
    .flatMap((event) => (event.kind === 'task' ? event.change : []))
    .some(({ task, action, by }) => task === id && action === 'start' && by);
  return isFromAnswer ? undefined : id;
}

/** Logs a change. False if it no longer fits, as when the agent closed the task while the user's click was queued. */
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
