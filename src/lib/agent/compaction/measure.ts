import type { ConversationEvent } from '$lib/domain/conversation/events';
import { historyForModel } from '../prompt/model-history';
import type { Setup } from '../prompt/setup';
import { estimateTokens, tokensInEvents, tokensIn } from '../tokens';

type Path = readonly ConversationEvent[];

export type WindowPart = 'instructions' | 'tools' | 'summary' | 'messages' | 'results' | 'notes';

/** How full the model's window is. */
export interface ContextUse {
  used: number;
  /** False when the provider itself counted all of `used`. */
  estimated: boolean;
  /** How `used` divides among the parts of a request, estimated from the length of their text. */
  parts: Record<WindowPart, number>;
  /** How many tokens the provider counts for each one that Easel estimates. */
  scale: number;
}

export function measureContext(path: Path, setup: Setup): ContextUse {
  const { summary, events } = historyForModel(path, setup.model);
  const sizeOfKinds = (...kinds: ConversationEvent['kind'][]): number =>
    tokensInEvents(events.filter(({ kind }) => kinds.includes(kind)));
  const parts: ContextUse['parts'] = {
    instructions: tokensIn(setup.system),
    tools: estimateTokens(setup.tools.map(({ spec }) => JSON.stringify(spec)).join()),
    summary: tokensIn(summary?.text ?? ''),
    messages: sizeOfKinds('user', 'assistant'),
    results: sizeOfKinds('tool-result'),
    notes: sizeOfKinds('context'),
  };
  const estimate = Object.values(parts).reduce((sum, tokens) => sum + tokens);
  const { used, estimated } = countedUse(path, setup) ?? { used: estimate, estimated: true };
  const scale = used / estimate;
  for (const part of Object.keys(parts) as WindowPart[]) parts[part] = Math.round(parts[part] * scale);
  return { used, estimated, parts, scale };
}

/** The provider's count for the last reply, plus an estimate of what followed. Another model, or a change to what is sent, voids it. */
function countedUse(path: Path, { model }: Setup): Pick<ContextUse, 'used' | 'estimated'> | undefined {
  const index = path.findLastIndex((event) =>
    event.kind === 'assistant' ? event.usage : ['summary', 'summary-undone', 'omission'].includes(event.kind),
  );
  const reply = path[index];
  if (reply?.kind !== 'assistant' || !reply.usage || reply.usage.estimated) return undefined;
  if (reply.model.connection !== model.connection || reply.model.model !== model.model) return undefined;
  const { input, output, reasoning = 0 } = reply.usage;
  const since = tokensInEvents(path.slice(index + 1));
  // Reasoning stays in the window only while its turn goes on.
  return { used: input + output - (reply.toolCalls ? 0 : reasoning) + since, estimated: since > 0 };
}
