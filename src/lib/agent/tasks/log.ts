import { foldTasks, openTaskOf, type Task, type TaskAction, type TaskChange } from '$lib/domain/tasks';
import { excerpt } from '$lib/domain/text';
import { artifactsOf, markTime } from '$lib/workspace/artifacts';
import type { Session } from '$lib/workspace/session';
import { activeIn, teamOf } from '../members';
import type { Run } from '../run';

const TITLE_LENGTH = 60;

/** From every branch, so that editing an earlier message drops no task. */
export function tasksOf({ conversation }: Session, pending: TaskChange[] = []): Task[] {
  return foldTasks([...conversation.tree.ofKind('task').map(({ change }) => change), ...pending]);
}

export function openTask(session: Session): Task | undefined {
  return openTaskOf(tasksOf(session));
}

/** Logs a change. False if it no longer fits, as when the agent closed the task while the user's click was queued. */
export async function changeTask(run: Run, change: TaskChange): Promise<boolean> {
  const { session } = run;
  const since = await markTime(session.workspace);
  const open = openTask(session);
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
  const { name } = activeIn(teamOf(run.session.conversation.meta.value, run.services.settings), run.path);
  return changeTask(run, { ...action, task, by: name });
}

/** Starting a task and retrying a step set the agent to work. The user's other changes only keep the record. */
export function callsForWork(change: TaskChange): boolean {
  return change.action === 'start' || (change.action === 'step' && change.status === 'pending');
}
