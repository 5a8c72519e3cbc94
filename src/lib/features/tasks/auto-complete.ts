import type { Run } from '$lib/agent/run';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { asLongWork } from '$lib/domain/conversation/long-work';
import { runningChildren } from '$lib/features/children/log';
import { changeAsAgent, openTask } from './log';

/** A question mark that ends a sentence, unlike one in an address. */
const QUESTION = /\?(?![\p{L}\p{N}])|[？؟]/u;
const CODE = /```[^]*?(```|$)|`[^`\n]*`/g;

/** Completes the open task if auto-complete is on and the model has stopped right after a successful tool call. */
export async function autoCompleteTask(run: Run): Promise<boolean> {
  const task = run.session.conversation.meta.value.autoComplete && openTask(run);
  if (!task || runningChildren(run).length > 0) return false;
  if (task.steps.some(({ status }) => status === 'failed')) return false;
  if (!endsWithFinishedWork(run.path, run.startedAt)) return false;
  const reason = 'The model went quiet after its last tool call.';
  return changeAsAgent(run, task.id, { action: 'complete', reason, quiet: true });
}

/** Whether the run ended with successful tool calls. A new plan, a question or an unmet goal does not count. */
function endsWithFinishedWork(path: readonly ConversationEvent[], startedAt: number): boolean {
  const goal = path
    .filter(({ time }) => time >= startedAt)
    .map(asLongWork)
    .findLast((work) => work?.kind === 'goal');
  if (goal && (goal.change.action !== 'end' || goal.change.status !== 'complete')) return false;
  const messages = path.filter(({ kind }) => ['user', 'assistant', 'tool-result'].includes(kind));
  const answer = messages.at(-1);
  // A run that only compacted has not heard from the model.
  if (!answer || answer.time < startedAt) return false;
  if (answer.kind === 'assistant') {
    if (answer.end !== 'done' || QUESTION.test(answer.text.replace(CODE, ''))) return false;
    messages.pop();
  }
  const results = messages.slice(messages.findLastIndex(({ kind }) => kind !== 'tool-result') + 1);
  return (
    results.length > 0 &&
    results.every((result) => result.kind === 'tool-result' && !result.failed && result.tool !== 'start_task')
  );
}
