import type { ReplyEnd } from '$lib/domain/conversation/events';
import { paragraphs } from './importers/fields';
import type { SourceCall, SourceMessage, SourcePart, SourceResult } from './importers/importer';

/** A user's message, or all the messages of one answer. */
export interface Turn {
  messages: [SourceMessage, ...SourceMessage[]];
  children: Turn[];
}

/** One model call, as Easel logs it: what was thought and said, then calls with their results. */
export interface Step {
  /** Stays the same when a later export has more of the conversation. */
  key: string;
  message: SourceMessage;
  end: ReplyEnd;
  text: string;
  reasoning: string;
  calls: { call: SourceCall; result?: SourceResult }[];
}

function hasContent(part: SourcePart): boolean {
  return (part.kind !== 'text' && part.kind !== 'reasoning') || part.text.trim() !== '';
}

/**
 * Groups messages into a tree of turns. Returns its roots, and the turn of each message. A message whose parent is
 * missing starts a branch.
 */
export function turnsOf(all: SourceMessage[]): { roots: Turn[]; turnOf: Map<string, Turn | undefined> } {
  const messages = new Map(all.map((message) => [message.id, message]));
  const childrenOf = new Map<string | undefined, SourceMessage[]>();
  for (const message of messages.values()) {
    const parent = messages.get(message.parent ?? '')?.id;
    const siblings = childrenOf.get(parent) ?? [];
    siblings.push(message);
    childrenOf.set(parent, siblings);
  }

  const roots: Turn[] = [];
  const turnOf = new Map<string, Turn | undefined>();
  // `joins` is true while nothing has branched since the last message of the turn above, so the message may extend
  // it.
  const queue = (childrenOf.get(undefined) ?? []).map((message) => ({
    message,
    above: turnOf.get(''),
    joins: false,
  }));
  for (const { message, above, joins } of queue) {
    const kept = { ...message, parts: message.parts.filter(hasContent) };
    const isEmpty = kept.parts.length === 0;
    let turn = above;
    if (!isEmpty && joins && above?.messages[0].role === 'assistant' && kept.role === 'assistant')
      above.messages.push(kept);
    else if (!isEmpty) (above?.children ?? roots).push((turn = { messages: [kept], children: [] }));
    turnOf.set(message.id, turn);
    const children = childrenOf.get(message.id) ?? [];
    for (const child of children)
      queue.push({ message: child, above: turn, joins: children.length === 1 && (joins || !isEmpty) });
  }
  if (turnOf.size < messages.size) throw new Error('Its messages follow each other in a circle.');
  return { roots, turnOf };
}

/**
 * Splits an answer into steps. Providers require a call for every result, so a result without one gets a made-up
 * call.
 */
export function stepsOfTurn(answer: Turn): Step[] {
  const steps: Step[] = [];
  const unanswered = new Set<Step['calls'][number]>();
  for (const message of answer.messages) {
    message.parts.forEach((part, index) => {
      const stepUnless = (isOver: (step: Step) => boolean): Step => {
        let step = steps.at(-1);
        if (!step || isOver(step))
          steps.push(
            (step = {
              key: `${message.id}/${index}`,
              message,
              end: 'done',
              text: '',
              reasoning: '',
              calls: [],
            }),
          );
        step.end = message.end ?? 'done';
        return step;
      };
      const addCall = (call: SourceCall, result?: SourceResult): void => {
        const entry = { call, result };
        stepUnless(({ calls }) => calls.some((each) => each.result)).calls.push(entry);
        if (!result) unanswered.add(entry);
      };

      if (part.kind === 'call') addCall(part);
      else if (part.kind === 'file')
        addCall(
          { kind: 'call', name: 'attach', input: {} },
          { kind: 'result', text: '', files: [part.file] },
        );
      else if (part.kind === 'result') {
        const latest = steps.at(-1)?.calls.filter((entry) => unanswered.has(entry)) ?? [];
        const entry =
          (part.callId ? [...unanswered].find(({ call }) => call.id === part.callId) : undefined) ??
          latest.findLast(({ call }) => call.name === part.name) ??
          latest[0];
        if (!entry) return addCall({ kind: 'call', name: part.name ?? '', input: {} }, part);
        entry.result = part;
        unanswered.delete(entry);
      } else {
        const step = stepUnless(({ calls }) => calls.length > 0);
        step[part.kind] = paragraphs([step[part.kind], part.text]);
      }
    });
  }
  return steps;
}
