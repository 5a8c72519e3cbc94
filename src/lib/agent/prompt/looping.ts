import { isObject, parseIfJson } from '$lib/base/json';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { ModelInfo } from '$lib/domain/models';
import { windowOf } from '../result-length';
import type { Run } from '../run';
import { hasSmallWindow } from './light-set';

const ANSWER_NOW =
  'You are repeating yourself. Answer the user now, in plain words, from the results that you have.';

/** A small model that repeats a call goes on doing so for as long as it has the tool, so its next request has none. */
export function mustAnswer(
  info: Pick<ModelInfo, 'contextWindow'>,
  path: readonly ConversationEvent[],
): boolean {
  return hasSmallWindow(info) && isLooping(path);
}

export function warnIfLooping(run: Run): void {
  const last = run.path.at(-1);
  const isTold = last?.kind === 'context' && last.note === ANSWER_NOW;
  if (!isTold && mustAnswer({ contextWindow: windowOf(run) }, run.path))
    run.append({ kind: 'context', note: ANSWER_NOW });
}

/** Whether a path ends with two steps that succeeded in doing the same, so that the second told the model nothing new. */
function isLooping(path: readonly ConversationEvent[]): boolean {
  const steps: string[] = [];
  let results: Extract<ConversationEvent, { kind: 'tool-result' }>[] = [];
  for (const event of path.toReversed()) {
    if (event.kind === 'context') continue;
    if (event.kind === 'tool-result') results.push(event);
    else if (event.kind !== 'assistant' || results.length !== event.toolCalls?.length) return false;
    else if (results.some(({ failed }) => failed)) return false;
    else {
      const outcomes = event.toolCalls.map((call) => {
        const { output, seen } = results.find(({ callId }) => callId === call.id) ?? {};
        // A file's name and revision are in the output, however the call spelled them.
        return [call.name, output, seen ? [] : sortedArguments(call.arguments)];
      });
      if (steps.push(JSON.stringify(outcomes)) === 2) return steps[0] === steps[1];
      results = [];
    }
  }
  return false;
}

function sortedArguments(json: string): unknown {
  const input = parseIfJson(json);
  return isObject(input) ? Object.entries(input).sort(([a], [b]) => a.localeCompare(b)) : input;
}
