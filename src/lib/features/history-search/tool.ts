/** Lets the model search the earlier turns of its conversation that were summarised or cut to fit its context window. */
import * as z from 'zod';
import { passagesOf, type Passage } from '$lib/agent/compaction/passages';
import { maxResultLength } from '$lib/agent/result-length';
import { defineTool } from '$lib/agent/tool';
import { withWholeReplies } from '$lib/domain/conversation/continuation';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { omissionsIn, compactedHistory } from '$lib/domain/conversation/summaries';

const NAME = 'search_history';
const MAX_MATCHES = 8;
const MAX_WORDS = 12;
/** Characters shown on each side of a match. */
const CONTEXT_CHARACTERS = 250;
const MAX_LABEL_CHARACTERS = 100;

interface Match extends Passage {
  score: number;
  at: number;
}

function literalPattern(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
}

/** The whole phrase counts most, then each word by how rare it is. A match is shown around its rarest word. */
function search(passages: Passage[], query: string): Match[] {
  const words = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(query)]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment);
  const terms = [...new Set([query, ...words.slice(0, MAX_WORDS)])]
    .map((term) => {
      const pattern = literalPattern(term);
      const places = passages.map(({ text }) => text.search(pattern));
      return { places, weight: term === query ? MAX_WORDS : 1 / places.filter((at) => at >= 0).length };
    })
    .sort((a, b) => b.weight - a.weight);
  return passages
    .map((passage, index): Match => {
      const found = terms.filter(({ places }) => places[index] !== -1);
      const score = found.reduce((sum, { weight }) => sum + weight, 0);
      return { ...passage, score, at: found[0]?.places[index] ?? 0 };
    })
    .filter(({ score }) => score > 0)
    .reverse()
    .sort((a, b) => b.score - a.score);
}

function formatMatch({ speaker, text, at }: Match): string {
  const [from, to] = [Math.max(0, at - CONTEXT_CHARACTERS), at + CONTEXT_CHARACTERS];
  return `[${speaker}] ${from > 0 ? '…' : ''}${text.slice(from, to).toWellFormed()}${to < text.length ? '…' : ''}`;
}

/** The events that the model may not see in full: those before the summary, or all if the history was cut to fit. */
function eventsOutOfContext(path: readonly ConversationEvent[]): readonly ConversationEvent[] {
  const isShortened = omissionsIn(path).some(({ cause }) => cause === 'window');
  return isShortened ? path : path.slice(0, path.length - compactedHistory(path).events.length);
}

export const searchHistory = defineTool({
  name: NAME,
  group: 'always',
  inLightSet: true,
  description: 'Find exact details in summarised or cut turns, by keywords.',
  input: { query: z.string().trim().min(1) },
  // An agent that is allowed no tools at all does not get this one either.
  offered: ({ agent, path }) => agent.tools?.length !== 0 && eventsOutOfContext(path).length > 0,
  activity: () => 'Searching the history',
  readOnly: true,
  run({ query }, run) {
    // Earlier searches would only echo the query.
    const matches = search(
      withWholeReplies(eventsOutOfContext(run.path))
        .flatMap(passagesOf)
        .filter(({ speaker }) => !speaker.endsWith(NAME)),
      query,
    );
    const fitting = Math.floor(maxResultLength(run) / (2 * CONTEXT_CHARACTERS + MAX_LABEL_CHARACTERS));
    const shown = matches.slice(0, Math.min(MAX_MATCHES, fitting)).map(formatMatch);
    if (shown.length < matches.length)
      shown.push(`${matches.length - shown.length} weaker matches are left out.`);
    return {
      title: `Searched the history for “${query}”`,
      output: shown.join('\n\n') || 'Nothing in the earlier turns matches. Try other words.',
    };
  },
});
