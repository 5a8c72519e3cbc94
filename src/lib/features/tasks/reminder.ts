import type { Notice } from '$lib/agent/feature';
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { callsForWork } from '$lib/domain/conversation/long-work';
import type { Session } from '$lib/workspace/session';
import { artifactsOf } from './artifacts';
import { tasksAt } from './log';
import { openTaskOf, endingLabel, type Task } from './model';

export function describeTask({ workspace }: Session, task: Task): string {
  const paths = artifactsOf(workspace, task).map(({ path }) => path);
  return [
    `Task (${task.status}): ${task.goal}`,
    ...task.steps.map(
      ({ text, status, note }, index) => `${index + 1}. [${status}] ${text}${note ? ` (${note})` : ''}`,
    ),
    `Files produced: ${listOf(paths) || 'none'}.`,
  ].join('\n');
}

/** Reminds the model of the open task once a turn, after a summary, and whenever the user changes it. */
export function taskNotice({ session, path, eventsInContext }: Run): Notice | undefined {
  const tasks = tasksAt({ session, path });
  const task = tasks.at(-1);
  if (!task) return undefined;
  const at = eventsInContext.findLastIndex(
    (event) => event.kind === 'context' && event.note && event.task !== undefined,
  );
  const last = eventsInContext[at];
  const remindedOf = last?.kind === 'context' ? last.task : undefined;
  if (!openTaskOf(tasks)) {
    if (!remindedOf || !task.ending) return undefined;
    const { reason } = task.ending;
    return {
      note: `${endingLabel(task.ending)}${reason ? `: ${reason}` : ''}\nNo task is open.`,
      task: null,
    };
  }

  const since = eventsInContext.slice(at + 1);
  const byUser = since.flatMap((event) => (event.kind === 'task' && !event.change.by ? event.change : []));
  if (remindedOf === task.id && byUser.length === 0 && !isNewTurn(since)) return undefined;
  const requests = byUser
    .filter((change) => change.task === task.id && callsForWork(change))
    .map((change) =>
      change.action === 'step'
        ? `The user asks you to retry step ${change.step} now.`
        : 'The user started this task. Begin now.',
    );
  const advice = `${task.steps.length > 0 ? 'Keep the steps up to date. ' : ''}Complete the task once its goal is met.`;
  return { note: [describeTask(session, task), advice, ...requests].join('\n'), task: task.id };
}

function isNewTurn(events: readonly ConversationEvent[]): boolean {
  const replied = events.findIndex(({ kind }) => kind === 'assistant');
  return (
    replied >= 0 &&
    events
      .slice(replied)
      .some((event) => event.kind === 'user' || (event.kind === 'assistant' && !event.toolCalls))
  );
}
