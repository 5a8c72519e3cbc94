import type { ActionTarget, ConversationEvent } from '$lib/domain/conversation/events';
import { callsForWork } from '$lib/domain/conversation/long-work';

/**
 * What a request wants done with a text, which decides what can pass for its replacement.
 *
 * - `proofread` keeps every sentence and adds none.
 * - `amend` keeps every line, and may add more.
 * - `refactor` keeps the names that the code defines.
 * - `reword` keeps the paragraphs, in other words.
 * - `change` is any other instruction to change the text.
 * - `question` never changes it, and `offer` ("Could you fix…") only proposes a change for review.
 * - `critique` leaves comments on it, and never changes it.
 * - `unknown` may be an instruction or a question.
 */
export type Intent =
  'proofread' | 'amend' | 'refactor' | 'reword' | 'change' | 'question' | 'offer' | 'critique' | 'unknown';

const CHANGE_VERB =
  '(add|capitali[sz]e|change|clean|condense|convert|correct|delete|expand|fix|format|improve|make|move|paraphrase|' +
  'polish|proofread|refactor|remove|rename|reorder|rephrase|replace|reword|rewrite|shorten|simplify|sort|tidy|' +
  'tighten|translate|turn|update|use|wrap)\\b(?! (sure|sense))';

/** The first that matches counts. */
const INTENTS: [RegExp, Intent][] = [
  [/^change the tone of /i, 'reword'],
  [/^critique /i, 'critique'],
  [new RegExp(`^(can|could|would|will) you (please )?${CHANGE_VERB}`, 'i'), 'offer'],
  [/[?？؟¿](?=[\s"'”)!]|$)/, 'question'],
  [
    /^(what|why|how|when|where|which|who|is|are|does|did|can|could|should|would|will|explain|describe|tell)\b/i,
    'question',
  ],
  [/^fix the grammar /i, 'proofread'],
  [/^(add|correct|fix) /i, 'amend'],
  [/^refactor /i, 'refactor'],
  [/^(paraphrase|translate) /i, 'reword'],
  [new RegExp(`^${CHANGE_VERB}`, 'i'), 'change'],
];

/** An AI Action in the log. */
export interface ActionRequest {
  target: ActionTarget;
  intent: Intent;
  /** The events that have followed it. */
  turn: ConversationEvent[];
}

/** The action that the last message asks for, if any. The intent is read from its text, which the user can edit. */
export function actionAt(path: readonly ConversationEvent[]): ActionRequest | undefined {
  const [request, ...turn] = path.slice(path.findLastIndex(({ kind }) => kind === 'user'));
  if (request?.kind !== 'user' || !request.target) return undefined;
  if (hasOtherWork(turn)) return undefined;
  const { target, text } = request;
  const words = text
    .replace(target.path, 'the file')
    .replace(/^About .*? the file: /, '')
    .trim()
    .replace(/^please,? /i, '');
  return { target, turn, intent: INTENTS.find(([pattern]) => pattern.test(words))?.[1] ?? 'unknown' };
}

/** Whether the turn has moved on: the user started or retried a task, or a task or child went on after the answer. */
function hasOtherWork(turn: ConversationEvent[]): boolean {
  let answered = false;
  return turn.some((event) => {
    if (event.kind === 'assistant') answered = event.end === 'done' && !event.toolCalls?.length;
    if (event.kind === 'task') return answered || (!event.change.by && callsForWork(event.change));
    return event.kind === 'child' && answered;
  });
}
