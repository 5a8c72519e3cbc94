import type { Run } from '$lib/agent/run';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { runningChildren } from '$lib/features/children/log';
import { changeAsAgent, openTask } from './log';

/** A question mark that ends a sentence, unlike one in an address. */
const QUESTION = /\?(?![\p{L}\p{N}])|[？؟]/u;
const CODE = /```[^]*?(```|$)|`[^`\n]*`/g;

/** Call it when the model has stopped. Completes the open task if that came right after a tool call, and the user wants it. */
export async function completeIfQuiet(run: Run): Promise<boolean> {
  const task = run.session.conversation.meta.value.autoComplete && openTask(run);
  if (!task || runningChildren(run).length > 0) return false;
  if (task.steps.some(({ status }) => status === 'failed')) return false;
  if (!endsInWork(run.path, run.startedAt)) return false;
  const reason = 'The model went quiet after its last tool call.';
  return changeAsAgent(run, task.id, { action: 'complete', reason, quiet: true });
}

/** Neither a failure, a plan, a question nor a goal that fell short is finished work. */
function endsInWork(path: readonly ConversationEvent[], startedAt: number): boolean {
  const goal = path.findLast((event) => event.kind === 'goal');
  if (goal && goal.time >= startedAt && (goal.change.action !== 'end' || goal.change.status !== 'complete'))
    return false;
  const said = path.filter(({ kind }) => ['user', 'assistant', 'tool-result'].includes(kind));
  const answer = said.at(-1);
  // A run that only compacted has not heard from the model.
  if (!answer || answer.time < startedAt) return false;
  if (answer.kind === 'assistant') {
    if (answer.end !== 'done' || QUESTION.test(answer.text.replace(CODE, ''))) return false;
    said.pop();
  }
  const results = said.slice(said.findLastIndex(({ kind }) => kind !== 'tool-result') + 1);
  return (
    results.length > 0 &&
    results.every((result) => result.kind === 'tool-result' && !result.failed && result.tool !== 'start_task')
  );
}
