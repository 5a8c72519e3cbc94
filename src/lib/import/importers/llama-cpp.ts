import { isObject, parseIfJson } from '$lib/base/json';
import { base64Bytes, firstText, namesOfPresent, object, objects, text, timeOf, type Json } from './fields';
import type { Importer, SourceFile, SourceMessage, SourcePart } from './importer';

export const llamaCpp: Importer = {
  name: 'llama.cpp',
  recognises: (record) => record.type === 'session' || isObject(record.conv),
  continues: (record) => 'message' in record,
  read(record, following) {
    const header = isObject(record.conv) ? record.conv : record;
    const messages = objects(record.messages ?? following.map((line) => line.message));
    return {
      id: text(header.id),
      title: text(header.name),
      createdAt: timeOf(messages[0]?.timestamp) ?? timeOf(header.lastModified),
      pinned: header.pinned === true,
      instructions: firstText(
        ...messages.filter(({ role }) => role === 'system').map(({ content }) => content),
      ),
      origin: text(header.forkedFromConversationId),
      selected: text(header.currNode),
      messages: messages.map((message, index): SourceMessage => ({
        id: text(message.id),
        parent: text('parent' in message ? message.parent : messages[index - 1]?.id),
        role: message.role === 'user' ? 'user' : 'assistant',
        time: timeOf(message.timestamp),
        model: firstText(message.model),
        parts: message.type === 'root' || message.role === 'system' ? [] : messageParts(message),
      })),
      extras: {
        leftOut: namesOfPresent({
          'The choice of MCP servers': header.mcpServerOverrides,
          'Token counts and timings': messages.map(({ timings }) => timings),
        }),
      },
    };
  },
};

function messageParts(message: Json): SourcePart[] {
  const content = text(message.content);
  const files = objects(message.extra).map(fileOf);
  if (message.role === 'tool')
    return [{ kind: 'result', callId: text(message.toolCallId), text: content, files }];
  const attached = files.map((file): SourcePart => ({ kind: 'file', file }));
  if (message.role === 'user') return [...attached, { kind: 'text', text: content }];
  const [tags = '', thought] = /^\s*<think>(.*?)<\/think>\s*/s.exec(content) ?? [];
  return [
    ...attached,
    { kind: 'reasoning', text: firstText(message.reasoningContent, message.thinking, thought) ?? '' },
    { kind: 'text', text: content.slice(tags.length) },
    ...objects(parseIfJson(message.toolCalls)).map((call): SourcePart => {
      const { name, arguments: input } = object(call.function);
      return { kind: 'call', id: text(call.id), name: text(name), input };
    }),
  ];
}

function fileOf({ name, type, content, base64Url, base64Data }: Json): SourceFile {
  return {
    name: firstText(name, type) ?? '',
    content: base64Bytes(base64Url ?? base64Data) ?? firstText(content),
  };
}
