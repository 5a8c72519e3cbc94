import { runningChildren } from '../children/log';
import type { Run } from '../run';
import { changeAsAgent, openTask } from './log';

/** Call it when the model has stopped. Completes the open task if that came right after a tool call, and the user wants it. */
export async function completeIfQuiet(run: Run): Promise<boolean> {
  const task = run.session.conversation.meta.value.autoComplete && openTask(run.session);
  if (!task || runningChildren(run).length > 0) return false;
  const said = run.path.filter(({ kind }) => ['user', 'assistant', 'tool-result'].includes(kind));
  const answer = said.at(-1);
  // A run that only compacted has not heard from the model.
  if (!answer || answer.time < run.startedAt) return false;
  if (answer.kind === 'assistant' && answer.end !== 'done') return false;
  const result = answer.kind === 'assistant' ? said.at(-2) : answer;
  // Neither a failure nor a plan is finished work.
  if (result?.kind !== 'tool-result' || result.failed || result.tool === 'start_task') return false;
  const reason = 'The model went quiet after its last tool call.';
  return changeAsAgent(run, task.id, { action: 'complete', reason, quiet: true });
}
