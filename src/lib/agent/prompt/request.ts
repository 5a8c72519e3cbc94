import { isContinuationNote, withWholeReplies } from '$lib/domain/conversation/continuation';
import type {
  AssistantEvent,
  Attachment,
  ConversationEvent,
  ImageRef,
  SummaryEvent,
  ToolResultEvent,
  UserEvent,
} from '$lib/domain/conversation/events';
import type { ToolCall } from '$lib/domain/models';
import { handleOf } from '$lib/domain/teams';
import type { ModelImage, ModelMessage, ModelRequest } from '$lib/models/model';
import type { Blobs } from '$lib/store/blobs';
import type { HistoryMessage } from '../history-message';
import { clipArguments } from '../shorten';
import { MAX_CALL_TOKENS } from '../tokens';
import { historyForModel, unansweredIn } from './model-history';
import type { Setup } from './setup';

/** Messages that are sent together or not at all, such as a reply and the results of its calls. */
export interface Block {
  messages: HistoryMessage[];
  /** The event that it comes from. */
  event: ConversationEvent;
  /** A message of the user's that has yet to be answered, and must go whole. */
  waiting?: boolean;
}

const NO_RESULT = 'This call was interrupted and has no result. It may or may not have taken effect.';

const sentArguments = new WeakMap<ToolCall, string>();

/** The history of a path. It depends on nothing else, so until the next summary each request extends the one before. */
export function historyOf(path: readonly ConversationEvent[], setup: Setup): Block[] {
  const { summary, events: eventsInContext, plain } = historyForModel(path, setup.model);
  const events = withTeammatesWhole(eventsInContext, setup);
  const results = resultsByReply(events);
  const waiting = new Set<ConversationEvent>(unansweredIn(path, setup.model));

  function messagesOf(event: ConversationEvent): HistoryMessage[] {
    if (event.kind === 'user') return [userMessage(event)];
    if (event.kind === 'context') return event.note ? [contextMessage(event.note)] : [];
    if (event.kind !== 'assistant' || (!event.text.trim() && !event.toolCalls?.length)) return [];
    const own = results.get(event) ?? [];
    if (!isOwn(event, setup)) return [teammateMessage(event, own, setup)];
    // A request without tools is refused if its history has calls in it.
    return setup.tools.length === 0 || plain.has(event.id)
      ? plainReply(event, own)
      : replyWithCalls(event, own, setup);
  }

  const blocks = events.flatMap((event): Block[] => {
    const messages = messagesOf(event).map((message) => {
      if (plain.has(event.id)) return withoutPictures(message);
      return setup.info.vision === false
        ? withoutPictures(message, 'This model cannot see the picture.')
        : message;
    });
    return messages.length > 0 ? [{ messages, event, waiting: waiting.has(event) }] : [];
  });
  return summary ? [{ messages: [summaryMessage(summary)], event: summary }, ...blocks] : blocks;
}

function isOwn(reply: AssistantEvent, { author, coordinator }: Setup): boolean {
  return !author || (reply.author?.id ?? coordinator) === author.id;
}

/** A teammate's continued reply is read as one, without the note that asked that teammate for the rest. */
function withTeammatesWhole(
  events: readonly ConversationEvent[],
  setup: Setup,
): readonly ConversationEvent[] {
  if (!setup.author) return events;
  let own = true;
  return withWholeReplies(events).flatMap((whole, index) => {
    if (whole.kind !== 'assistant') return !own && isContinuationNote(whole) ? [] : whole;
    own = isOwn(whole, setup);
    return (own && events[index]) || whole;
  });
}

export async function buildRequest(
  messages: HistoryMessage[],
  setup: Setup,
  blobs: Blobs,
): Promise<ModelRequest> {
  const loadImage = async ({ hash, mediaType }: ImageRef): Promise<ModelImage> => ({
    mediaType,
    bytes: await blobs.get(hash),
  });
  const load = async (unloaded: HistoryMessage): Promise<ModelMessage> => {
    const { images, ...message } = unloaded;
    if (!images?.length || message.role === 'assistant') return message;
    // A picture that storage has lost, or that sync has yet to bring, would fail every later request too.
    return Promise.all(images.map(loadImage)).then(
      (loaded) => ({ ...message, images: loaded }),
      () => load(withoutPictures(unloaded, 'The picture is not on this device.')),
    );
  };
  return {
    system: setup.system,
    messages: await Promise.all(messages.map(load)),
    tools: setup.tools.map(({ spec }) => spec),
    options: setup.options,
  };
}

export function withoutPictures(
  message: HistoryMessage,
  note = 'A picture is left out here.',
): HistoryMessage {
  return message.images?.length ? { ...message, text: `${message.text}\n[${note}]`, images: [] } : message;
}

export function contextMessage(note: string): HistoryMessage {
  return { role: 'user', text: tagged('context', note) };
}

/** Text that could close the tag gets a numbered one. Escaping it would break the model's edits of that text. */
export function tagged(name: string, text: string, attributes = ''): string {
  const closed = new Set(text.match(/<\/[a-z]+(?:-\d+)?/gi)?.map((end) => end.slice(2).toLowerCase()));
  let tag = name;
  for (let number = 2; closed.has(tag); number++) tag = `${name}-${number}`;
  return `<${tag}${attributes}>\n${text}\n</${tag}>`;
}

function summaryMessage({ text }: SummaryEvent): HistoryMessage {
  return contextMessage(`This summary replaces the conversation so far. Carry on from it.\n${text}`);
}

function resultsByReply(path: readonly ConversationEvent[]): Map<AssistantEvent, ToolResultEvent[]> {
  const results = new Map<AssistantEvent, ToolResultEvent[]>();
  let latest: ToolResultEvent[] = [];
  for (const event of path) {
    if (event.kind === 'assistant') results.set(event, (latest = []));
    if (event.kind === 'tool-result') latest.push(event);
  }
  return results;
}

function userMessage({ text, instruction, attachments = [] }: UserEvent): HistoryMessage {
  return {
    role: 'user',
    text: [...attachments.map(attachmentText), text, instruction].filter(Boolean).join('\n\n'),
    images: attachments.flatMap(({ image }) => image ?? []),
  };
}

function attachmentText({ path, size, text = '', selection }: Attachment): string {
  const file = ` path=${JSON.stringify(path)}`;
  if (!selection) return tagged('file', text, `${file} bytes="${size}"`);
  const place = selection.where && ` place=${JSON.stringify(selection.where)}`;
  const rest = selection.cut ? '\n[The selection goes on. This is only its start.]' : '';
  return tagged(
    'selection',
    text ? text + rest : '[The user means this place. It has no text.]',
    file + place,
  );
}

function argumentsOf(call: ToolCall): string {
  const sent = sentArguments.get(call) ?? clipArguments(call.arguments, MAX_CALL_TOKENS);
  sentArguments.set(call, sent);
  return sent;
}

/** Every call gets an answer, as providers demand. Reasoning goes back only to the model that wrote it. */
function replyWithCalls(
  event: AssistantEvent,
  results: ToolResultEvent[],
  { model }: Setup,
): HistoryMessage[] {
  const { text, reasoning, replay } = event;
  const toolCalls = (event.toolCalls ?? []).map((call) => ({
    id: call.id,
    name: call.name,
    arguments: argumentsOf(call),
  }));
  const sameModel = event.model.connection === model.connection && event.model.model === model.model;
  return [
    {
      role: 'assistant',
      text,
      ...(toolCalls.length > 0 && { toolCalls }),
      ...(sameModel && { reasoning, replay }),
    },
    ...toolCalls.map(({ id, name }): HistoryMessage => {
      const { output = NO_RESULT, failed, images } = results.find(({ callId }) => callId === id) ?? {};
      return { role: 'tool', callId: id, tool: name, text: output, failed, images };
    }),
  ];
}

function describeCalls({ toolCalls = [] }: AssistantEvent, results: ToolResultEvent[]): string[] {
  return toolCalls.map((call) => {
    const output = results.find(({ callId }) => callId === call.id)?.output ?? NO_RESULT;
    return `[Called ${call.name} with ${argumentsOf(call)}. Result: ${output}]`;
  });
}

/** A result that is only described still speaks of its pictures, so they go with the description. */
function withPicturesOf(results: ToolResultEvent[], message: HistoryMessage): HistoryMessage {
  const images = results.flatMap((result) => result.images ?? []);
  return images.length > 0 ? { ...message, images } : message;
}

/** The calls are told in a note, since a model that read them in its own reply would go on writing calls as text. */
function plainReply(event: AssistantEvent, results: ToolResultEvent[]): HistoryMessage[] {
  const calls = describeCalls(event, results);
  return [
    ...(event.text.trim() ? [{ role: 'assistant', text: event.text } as const] : []),
    ...(calls.length > 0
      ? [withPicturesOf(results, contextMessage(['You used tools here.', ...calls].join('\n')))]
      : []),
  ];
}

/** Another agent's words stay that agent's, and its calls are described and not replayed. */
function teammateMessage(
  event: AssistantEvent,
  results: ToolResultEvent[],
  { handles }: Setup,
): HistoryMessage {
  const { author, text } = event;
  const calls = describeCalls(event, results);
  const name = author ? (handles.get(author.id) ?? handleOf(author)) : 'coordinator';
  return withPicturesOf(results, {
    role: 'user',
    text: tagged('teammate', [text, ...calls].join('\n').trim(), ` name="${name}"`),
  });
}
