/** A provider may reject one picture, signature, call or passage, without saying which, in every request that holds it. */
import type { ConversationEvent, NewEvent, OmissionEvent } from '$lib/domain/conversation/events';
import type { ModelRef } from '$lib/domain/models';
import { historyForModel } from '../prompt/model-history';
import { tokensInEvents } from '../tokens';

type Omission = NewEvent<OmissionEvent>;

/** Each attempt withholds this many times as much as the one before. */
const GROWTH = 3;

/**
 * Ever larger omissions to try, newest first, since what came earlier was once accepted. A rejected request costs
 * nothing. The text of a message that awaits its answer is never among them.
 */
export function omissionsToTry(
  path: readonly ConversationEvent[],
  model: ModelRef,
  refusal: string,
): Omission[] {
  const history = historyForModel(path, model);
  const said = history.events.filter((event) => tokensInEvents([event]) > 0);
  const omission = (outcome: string, parts: Pick<Omission, 'plain' | 'withheld'>): Omission => ({
    kind: 'omission',
    cause: 'rejected',
    model,
    message: `The request was accepted after ${outcome}. ${serverMessageIn(refusal)}`.trim(),
    ...parts,
  });

  const plain = said
    .filter((event) => hasMoreThanText(event) && !history.plain.has(event.id))
    .map(({ id }) => id);
  const attempts = growing(plain).map((ids) =>
    omission(
      `the pictures, reasoning and tool calls of ${messages(ids)} had been turned into text or left out`,
      {
        plain: ids,
      },
    ),
  );
  const request = said.findLast(({ kind }) => kind === 'user');
  const others = [history.summary ?? [], said.filter((event) => event !== request)]
    .flat()
    .map(({ id }) => id);
  for (const withheld of growing(others)) {
    const rest = plain.length > 0 ? ', and the others sent as text alone' : '';
    attempts.push(
      omission(`${messages(withheld)} of the history had been left out${rest}`, { plain, withheld }),
    );
  }
  return attempts;
}

/** The quotation in a model error's message, without the advice before it. */
export function serverMessageIn(refusal: string): string {
  return /The server said.*/s.exec(refusal)?.[0] ?? '';
}

function hasMoreThanText(event: ConversationEvent): boolean {
  if (event.kind === 'user') return !!event.attachments?.some(({ image }) => image);
  return event.kind === 'assistant' && !!(event.toolCalls?.length || event.replay || event.reasoning);
}

/** The last one, the last three, the last nine, and so on until all. */
function growing(ids: string[]): string[][] {
  const ends: string[][] = [];
  for (let length = 1; (ends.at(-1)?.length ?? 0) < ids.length; length *= GROWTH)
    ends.push(ids.slice(-length));
  return ends;
}

function messages({ length }: string[]): string {
  return length === 1 ? 'one message' : `${length} messages`;
}
