import type { ConversationEvent } from '$lib/domain/events';
import { foldTasks, openTaskOf, type Task, type TaskAction, type TaskChange } from '$lib/domain/tasks';
import { excerpt } from '$lib/domain/text';
import { artifactsOf, markTime } from '$lib/workspace/artifacts';
import { activeIn, teamIn } from '../members';
import type { Run } from '../run';

const TITLE_LENGTH = 60;

/** The tasks of a path, with changes that are still on their way to it. */
export function tasksAt(path: readonly ConversationEvent[], pending: TaskChange[] = []): Task[] {
  const logged = path.flatMap((event) => (event.kind === 'task' ? event.change : []));
  const isOpen = !!openTaskOf(foldTasks(logged));
  return foldTasks([...logged, ...pending.filter(({ action }) => action !== 'start' || !isOpen)]);
}

export function openTask(path: readonly ConversationEvent[]): Task | undefined {
  return openTaskOf(tasksAt(path));
}

/** Logs a change. False if it no longer fits, as when the agent closed the task while the user's click was queued. */
export async function changeTask(run: Run, change: TaskChange): Promise<boolean> {
  const { session } = run;
  const since = await markTime(session.workspace);
  const open = openTask(run.path);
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
  const { name } = activeIn(teamIn(run), run.path);
  return changeTask(run, { ...action, task, by: name });
}
