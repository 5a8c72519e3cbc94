import type {
  AssistantEvent,
  Attachment,
  ConversationEvent,
  ImageRef,
  SummaryEvent,
  ToolResultEvent,
  UserEvent,
} from '$lib/domain/events';
import { sightOf } from '$lib/domain/summaries';
import { handleOf } from '$lib/domain/teams';
import type { ModelImage, ModelMessage, ModelRequest } from '$lib/models/model';
import type { Blobs } from '$lib/store/blobs';
import type { Setup } from './setup';

/** A message whose pictures are still named by hash. */
type Unloaded<M = ModelMessage> = M extends ModelMessage
  ? Omit<M, 'images'> & { images?: ImageRef[] }
  : never;

const NO_RESULT = 'This call was interrupted and has no result. It may or may not have taken effect.';

/** The request for a path. It depends on nothing else, so until the next summary each request extends the one before. */
export async function buildRequest(
  path: readonly ConversationEvent[],
  setup: Setup,
  blobs: Blobs,
): Promise<ModelRequest> {
  const load = async ({ hash, mediaType }: ImageRef): Promise<ModelImage> => ({
    mediaType,
    bytes: await blobs.get(hash),
  });
  const messages = await Promise.all(
    messagesOf(path, setup).map(async ({ images, ...message }): Promise<ModelMessage> => {
      if (!images?.length || message.role === 'assistant') return message;
      if (setup.info.vision === false)
        return { ...message, text: `${message.text}\n[This model cannot see the picture.]` };
      return { ...message, images: await Promise.all(images.map(load)) };
    }),
  );
  return {
    system: setup.system,
    messages,
    tools: setup.tools.map(({ spec }) => spec),
    options: setup.options,
  };
}

function messagesOf(path: readonly ConversationEvent[], setup: Setup): Unloaded[] {
  const { summary, events } = sightOf(path);
  const results = resultsByReply(events);
  const messages = events.flatMap((event): Unloaded[] => {
    if (event.kind === 'user') return [userMessage(event)];
    if (event.kind === 'context')
      return event.note ? [{ role: 'user', text: tagged('context', event.note) }] : [];
    if (event.kind !== 'assistant' || (!event.text.trim() && !event.toolCalls?.length)) return [];
    const own = results.get(event) ?? [];
    const isOwn = !setup.author || (event.author?.id ?? setup.coordinator) === setup.author.id;
    if (!isOwn) return [teammateMessage(event, own, setup)];
    return setup.tools.length > 0 ? replyWithCalls(event, own, setup) : [replyAsText(event, own)];
  });
  return summary ? [summaryMessage(summary), ...messages] : messages;
}

/** Text that could close the tag gets a numbered one. Escaping it would break the model's edits of that text. */
function tagged(name: string, text: string, attributes = ''): string {
  const closed = new Set(text.match(/<\/[a-z]+(?:-\d+)?/gi)?.map((end) => end.slice(2).toLowerCase()));
  let tag = name;
  for (let number = 2; closed.has(tag); number++) tag = `${name}-${number}`;
  return `<${tag}${attributes}>\n${text}\n</${tag}>`;
}

function summaryMessage({ text }: SummaryEvent): Unloaded {
  return {
    role: 'user',
    text: tagged('context', `This summary replaces the conversation so far. Carry on from it.\n${text}`),
  };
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

function userMessage({ text, instruction, attachments = [] }: UserEvent): Unloaded {
  return {
    role: 'user',
    text: [...attachments.map(attachmentText), text, instruction].filter(Boolean).join('\n\n'),
    images: attachments.flatMap(({ image }) => image ?? []),
  };
}

function attachmentText({ path, size, text }: Attachment): string {
  return tagged('file', text ?? '', ` path=${JSON.stringify(path)} bytes="${size}"`);
}

/** Every call gets an answer, as providers demand. Reasoning goes back only to the model that wrote it. */
function replyWithCalls(event: AssistantEvent, results: ToolResultEvent[], { model }: Setup): Unloaded[] {
  const { text, reasoning, replay } = event;
  const toolCalls = (event.toolCalls ?? []).map(({ label: _label, ...call }) => call);
  const sameModel = event.model.connection === model.connection && event.model.model === model.model;
  return [
    {
      role: 'assistant',
      text,
      ...(toolCalls.length > 0 && { toolCalls }),
      ...(sameModel && { reasoning, replay }),
    },
    ...toolCalls.map(({ id, name }): Unloaded => {
      const { output = NO_RESULT, failed, images } = results.find(({ callId }) => callId === id) ?? {};
      return { role: 'tool', callId: id, tool: name, text: output, failed, images };
    }),
  ];
}

/** Another agent's words stay that agent's, and its calls are described and not replayed. */
function teammateMessage(
  { author, text, toolCalls = [] }: AssistantEvent,
  results: ToolResultEvent[],
  { handles }: Setup,
): Unloaded {
  const calls = toolCalls.map(({ id, name, arguments: input }) => {
    return `[Called ${name} with ${input}. Result: ${results.find(({ callId }) => callId === id)?.output ?? NO_RESULT}]`;
  });
  const name = author ? (handles.get(author.id) ?? handleOf(author)) : 'coordinator';
  return {
    role: 'user',
    text: tagged('teammate', [text, ...calls].join('\n').trim(), ` name="${name}"`),
  };
}

/** A model without tools would refuse a history that has calls in it. */
function replyAsText({ text }: AssistantEvent, results: ToolResultEvent[]): Unloaded {
  return {
    role: 'assistant',
    text: [text, ...results.map(({ title, output }) => `[${title}: ${output}]`)].join('\n').trim(),
  };
}
