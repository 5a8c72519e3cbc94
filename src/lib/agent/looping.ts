import type { ConversationEvent } from '$lib/domain/events';
import { isObject, parsed } from '$lib/domain/json';

/** Whether a path ends with two steps that succeeded in doing the same, so that the second told the model nothing new. */
export function isLooping(path: readonly ConversationEvent[]): boolean {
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
  const input = parsed(json);
  return isObject(input) ? Object.entries(input).sort(([a], [b]) => a.localeCompare(b)) : input;
}
