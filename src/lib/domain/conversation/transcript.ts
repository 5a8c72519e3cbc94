import { withWholeReplies } from './continuation';
import type { InboxEntry } from './conversation';
import type { EventTree } from './event-tree';
import type {
  AssistantEvent,
  Author,
  ConversationEvent,
  LabelledToolCall,
  ToolResultEvent,
  UserEvent,
} from './events';
import { isRetryNote } from './unfinished';

/** The versions of a message, each named by its first event. */
export interface Versions {
  ids: string[];
  index: number;
}

export interface ShownCall {
  call: LabelledToolCall;
  /** Missing while the call runs, and for good if the run was cut. */
  result?: ToolResultEvent;
}

/** One model call with the tools that it used, or another event that fell in the middle of a reply. */
export type ReplyPart =
  | {
      kind: 'step';
      event: AssistantEvent;
      calls: ShownCall[];
      /** Its text holds a tool call, which was not run. */
      callAsText?: boolean;
    }
  | { kind: 'event'; event: ConversationEvent };

interface ItemBase {
  id: string;
  /** The event that another version of this item would follow. */
  after: string | null;
  /** The item's last event. */
  last: string;
  versions?: Versions;
}

export interface UserItem extends ItemBase {
  kind: 'user';
  event: UserEvent;
}

/** All that an agent said and did in one turn. */
export interface ReplyItem extends ItemBase {
  kind: 'reply';
  author?: Author;
  parts: ReplyPart[];
}

export interface EventItem extends ItemBase {
  kind: 'event';
  event: ConversationEvent;
}

export type TranscriptItem = UserItem | ReplyItem | EventItem;

/** Groups a path into what a reader sees. Context is for the model alone, and an error matters only while it is last. */
export function transcriptOf(path: readonly ConversationEvent[], tree: EventTree): TranscriptItem[] {
  const items: TranscriptItem[] = [];
  const calls = new Map<string, ShownCall>();
  let open: ReplyItem | undefined;
  let versions: Versions | undefined;

  const events = withWholeReplies(path);
  for (const [index, event] of events.entries()) {
    versions = versionsOf(event, tree) ?? versions;
    if (isRetryNote(event)) open ??= reopen(items.at(-1), events[index - 1]);
    if (event.kind === 'context' || (event.kind === 'error' && event !== path.at(-1))) continue;
    const base = { id: event.id, after: event.parent, last: event.id };

    if (event.kind === 'tool-result') {
      const call = calls.get(event.callId);
      if (call) call.result = event;
      else addUncalled(items.at(-1), event);
    } else if (event.kind === 'assistant') {
      const { author } = event;
      if (!open || open.author?.id !== author?.id)
        items.push((open = { ...base, kind: 'reply', author, parts: [] }));
      const shown = (event.toolCalls ?? []).map((call): ShownCall => ({ call }));
      for (const entry of shown) calls.set(entry.call.id, entry);
      open.parts.push({ kind: 'step', event, calls: shown });
    } else if (open && event.kind !== 'user' && event.kind !== 'error') {
      open.parts.push({ kind: 'event', event });
    } else {
      open = undefined;
      items.push(
        event.kind === 'user' ? { ...base, kind: 'user', event } : { ...base, kind: 'event', event },
      );
    }

    const item = items.at(-1);
    if (item) Object.assign(item, { last: event.id }, versions && { versions });
    versions = undefined;
    if (event.kind === 'assistant' && event.end === 'done' && !event.toolCalls?.length) open = undefined;
  }
  return items;
}

/** A reply that was just rejected goes on with the next attempt. A result says why, unless the cause was a call written as text. */
function reopen(item: TranscriptItem | undefined, rejected?: ConversationEvent): ReplyItem | undefined {
  if (item?.kind !== 'reply' || item.last !== rejected?.id) return undefined;
  const step = item.parts.at(-1);
  if (step?.kind === 'step' && step.event.text.trim()) step.callAsText = step.calls.length === 0;
  return item;
}

/** A result with a reply's id is what became of the reply's own text. It shows like a call. */
function addUncalled(item: TranscriptItem | undefined, result: ToolResultEvent): void {
  const step =
    item?.kind === 'reply' ? stepsOf(item).find(({ event }) => event.id === result.callId) : undefined;
  step?.calls.push({
    call: { id: result.id, name: result.tool, arguments: '{}', label: result.title },
    result,
  });
}

function versionsOf(event: ConversationEvent, tree: EventTree): Versions | undefined {
  const siblings = tree.childrenOf(event.parent);
  const index = siblings.findIndex(({ id }) => id === event.id);
  return siblings.length > 1 && index >= 0 ? { ids: siblings.map(({ id }) => id), index } : undefined;
}

export function stepsOf(reply: ReplyItem): Extract<ReplyPart, { kind: 'step' }>[] {
  return reply.parts.filter((part) => part.kind === 'step');
}

/** A reply's Markdown, without its reasoning and tool calls. */
export function replyText(reply: ReplyItem): string {
  return stepsOf(reply)
    .map(({ event }) => event.text.trim())
    .filter(Boolean)
    .join('\n\n');
}

/** Whether a request was made in this version. One that names no event of the tree belongs to any. */
export function wasRequestedOn(
  path: readonly ConversationEvent[],
  { viewed = '' }: InboxEntry,
  tree: EventTree,
): boolean {
  return !tree.get(viewed) || path.some(({ id }) => id === viewed);
}

export function resultsOf(reply: ReplyItem): ToolResultEvent[] {
  return stepsOf(reply).flatMap(({ calls }) => calls.flatMap(({ result }) => result ?? []));
}
