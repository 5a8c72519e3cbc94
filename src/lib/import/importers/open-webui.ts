import { isObject, parseIfJson } from '$lib/base/json';
import {
  base64Bytes,
  blockText,
  firstText,
  list,
  namesOfPresent,
  object,
  objects,
  text,
  timeOf,
  type Json,
} from './fields';
import type { Importer, SourceFile, SourceMessage, SourcePart } from './importer';

const DETAILS = /(<details type="(?:reasoning|tool_calls)"[^>]*>.*?<\/details>)/s;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#x27': "'", '#39': "'" };

export const openWebUi: Importer = {
  name: 'Open WebUI',
  recognises: ({ chat, history }) =>
    isObject(object(chat).history ?? history) || Array.isArray(object(chat).messages),
  read(record) {
    const chat = isObject(record.chat) ? record.chat : record;
    const history = object(chat.history);
    const tree = Object.entries(object(history.messages)).map(([id, message]) => ({
      ...object(message),
      id,
    }));
    const messages: Json[] = tree.length > 0 ? tree : asSingleBranch(objects(chat.messages));
    const tags = [...list(object(record.meta).tags), ...list(chat.tags)];
    const { system, ...parameters } = object(chat.params);
    const folder = text(record.folder_id);
    const title = firstText(record.title, chat.title);
    return {
      id: firstText(record.id, chat.id),
      title,
      createdAt: timeOf(record.created_at) ?? timeOf(chat.timestamp),
      archived: record.archived === true,
      pinned: record.pinned === true,
      tags: tags.map((tag) => text(tag) || text(object(tag).name)),
      instructions: firstText(system, chat.system, messages.find(({ role }) => role === 'system')?.content),
      selected: text(history.currentId),
      messages: messages.map((message): SourceMessage => ({
        id: text(message.id),
        parent: text(message.parentId),
        role: message.role === 'user' ? 'user' : 'assistant',
        time: timeOf(message.timestamp),
        model: firstText(message.model, list(chat.models)[0]),
        end: message.done === false ? 'stopped' : 'done',
        parts: message.role === 'system' ? [] : messageParts(message),
      })),
      extras: {
        projects: folder
          ? [{ id: folder, fallbackName: `Open WebUI folder with “${title ?? 'New chat'}”` }]
          : [],
        leftOut: namesOfPresent({
          'The names, prompts and files of Open WebUI’s folders, which the export lacks': folder,
          'Model parameters': parameters,
          'Token counts and timings': messages.map(({ usage, info }) => [usage, info]),
          'Ratings of replies': messages.map(({ annotation }) => annotation),
          'The sources that replies cite': messages.map(({ sources, citations }) => [sources, citations]),
        }),
      },
    };
  },
};

function asSingleBranch(messages: Json[]): Json[] {
  return messages.map((message, index) => ({ ...message, id: `#${index}`, parentId: `#${index - 1}` }));
}

function messageParts({ role, content, output, files }: Json): SourcePart[] {
  const attached = objects(files).map((file): SourcePart => ({ kind: 'file', file: fileOf(file) }));
  if (role === 'user') return [...attached, { kind: 'text', text: blockText(content) }];
  const items = objects(output).flatMap(fromOutput);
  return [
    ...attached,
    ...(items.length > 0 ? items : blockText(content).split(DETAILS).flatMap(fromContent)),
  ];
}

function fileOf({ type, name, url, file }: Json): SourceFile {
  const bytes = text(url).startsWith('data:') ? base64Bytes(url) : undefined;
  return {
    name: firstText(name, object(file).filename, type) ?? '',
    content: bytes ?? firstText(object(object(file).data).content),
  };
}

function fromOutput(item: Json): SourcePart[] {
  const callId = text(item.call_id);
  switch (item.type) {
    case 'reasoning':
      return [{ kind: 'reasoning', text: blockText(item.content) || blockText(item.summary) }];
    case 'function_call':
      return [{ kind: 'call', id: callId, name: text(item.name), input: item.arguments }];
    case 'function_call_output':
      return [
        { kind: 'result', callId, text: blockText(item.output), files: objects(item.files).map(fileOf) },
      ];
    default:
      return [{ kind: 'text', text: blockText(item.content) }];
  }
}

/** Every second piece is a `<details>` block. */
function fromContent(piece: string, index: number): SourcePart[] {
  if (index % 2 === 0) return [{ kind: 'text', text: piece.replace(/^\n+/, '').trimEnd() }];
  const [, tag = '', body = ''] =
    /^<([^>]*)>\s*(?:<summary>.*?<\/summary>)?(.*)<\/details>$/s.exec(piece) ?? [];
  const attribute = (name: string): string =>
    unescaped(new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1] ?? '');
  const inside = unescaped(body).trim();
  if (attribute('type') === 'reasoning') return [{ kind: 'reasoning', text: inside.replace(/^> ?/gm, '') }];
  const result = attribute('result') || inside;
  return [
    { kind: 'call', name: attribute('name'), input: parseIfJson(attribute('arguments')) },
    { kind: 'result', text: text(parseIfJson(result)) || result },
  ];
}

function unescaped(html: string): string {
  return html.replace(/&(amp|lt|gt|quot|#x27|#39);/g, (entity, name: string) => ENTITIES[name] ?? entity);
}
