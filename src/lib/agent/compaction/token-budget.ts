import type { ConversationEvent } from '$lib/domain/conversation/events';
import { omissionsIn } from '$lib/domain/conversation/summaries';
import { historyOf } from '../prompt/request';
import type { Setup } from '../prompt/setup';
import { estimateTokens, mostTokensIn, tokensIn } from '../tokens';
import { messagesIn, tokensInMessages } from './fit-history';

/** Kept free for the reply, and for the error of an estimate: a share of the window, up to a number of tokens. */
const MARGIN = { share: 0.15, most: 16_000 };
/** A provider's count that is further above the estimate than this has some other cause than its tokenizer. */
const MAX_SCALE = 2;
/** What a server's chat template may add to any request. The margin has room for it. */
const TEMPLATE_TOKENS = 200;
/** Of the history's room, what a new message must leave for the note that earlier ones are missing. */
export const NOTE_TOKENS = 50;

const historyBefore = new WeakMap<ConversationEvent, number>();

/** How the context window is divided, in estimated tokens. */
export interface TokenBudget {
  /** The instructions and tools. */
  fixed: number;
  history: number;
  /** The most that the user's new messages may take of the history. */
  message: number;
  /** How many tokens the provider counts for each one that Easel estimates. */
  scale: number;
}

export function tokenBudget(window: number, path: readonly ConversationEvent[], setup: Setup): TokenBudget {
  const fixed = tokensIn(setup.system) + estimateTokens(JSON.stringify(setup.tools.map(({ spec }) => spec)));
  const scale = Math.max(
    scaleAt(path, setup, fixed),
    setup.info.local ? worstCaseScale(path, setup, fixed) : 1,
  );
  const history = Math.floor((window - Math.min(MARGIN.most, window * MARGIN.share)) / scale) - fixed;
  return { fixed, history, message: history - NOTE_TOKENS, scale };
}

/** The largest output limit that fits beside a request of this estimated size. Some servers refuse a larger one. */
export function maxOutputBeside(window: number, size: number): number {
  const free = window - size;
  return Math.floor(Math.max(free / 2, free - size * MARGIN.share));
}

/** A local server may drop the excess silently, so text that it has yet to count is taken at the most that it may come to. */
function worstCaseScale(path: readonly ConversationEvent[], setup: Setup, fixed: number): number {
  const blocks = historyOf(path, setup);
  const counted = blocks.findLastIndex(
    ({ event }) =>
      event.kind === 'assistant' &&
      event.model.model === setup.model.model &&
      event.usage &&
      !event.usage.estimated,
  );
  // A count says little of a history that was not sent whole.
  const wasShortened = omissionsIn(path).some(({ cause }) => cause === 'window');
  const texts = messagesIn(blocks.slice(wasShortened ? 0 : Math.max(0, counted))).map(({ text }) => text);
  const sum = (measure: (text: string) => number): number =>
    texts.reduce((all, text) => all + measure(text), fixed);
  return (sum(mostTokensIn) + mostTokensIn(setup.system) - tokensIn(setup.system)) / sum(tokensIn);
}

/** Compares the provider's count for this model's last request with the estimate of it. It never lowers an estimate. */
function scaleAt(path: readonly ConversationEvent[], setup: Setup, fixed: number): number {
  const at = path.findLastIndex(
    (event) => event.kind === 'assistant' && event.model.model === setup.model.model,
  );
  const reply = path[at];
  if (reply?.kind !== 'assistant' || !reply.usage || reply.usage.estimated) return 1;
  const history =
    historyBefore.get(reply) ?? tokensInMessages(messagesIn(historyOf(path.slice(0, at), setup)));
  historyBefore.set(reply, history);
  return Math.min(MAX_SCALE, Math.max(1, (reply.usage.input - TEMPLATE_TOKENS) / (fixed + history)));
}
