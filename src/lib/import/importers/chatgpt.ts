import { isObject, parseIfJson } from '$lib/base/json';
import type { ReplyEnd } from '$lib/domain/conversation/events';
import { firstText, list, object, objects, paragraphs, text, timeOf, type Json } from './fields';
import { canvasName } from './file-names';
import type {
  CanvasEdit,
  Extras,
  Importer,
  PersonalText,
  SourceFile,
  SourceMessage,
  SourcePart,
} from './importer';

export const chatGpt: Importer = {
  name: 'ChatGPT',
  recognises: (record) => 'mapping' in record,
  read(record) {
    const nodes = Object.entries(object(record.mapping)).map(([id, node]) => ({ id, node: object(node) }));
    // The id of the document that a canvas call changed is in the node that answers the call.
    const canvases = new Map<string, string>();
    for (const { node } of nodes) {
      const canvas = text(object(object(object(node.message).metadata).canvas).textdoc_id);
      if (canvas) canvases.set(text(node.parent), canvas);
    }
    return {
      id: firstText(record.conversation_id, record.id),
      title: text(record.title),
      createdAt: timeOf(record.create_time),
      archived: record.is_archived === true,
      pinned: record.is_starred === true || !!record.pinned_time,
      selected: text(record.current_node),
      messages: nodes.map(({ id, node }): SourceMessage => {
        const message = object(node.message);
        return {
          id,
          parent: text(node.parent),
          role: object(message.author).role === 'user' ? 'user' : 'assistant',
          time: timeOf(message.create_time),
          model: firstText(object(message.metadata).model_slug, record.default_model_slug),
          end: endOf(message),
          parts: isHidden(message) ? [] : messageParts(message, canvases.get(id)),
        };
      }),
      extras: extrasOf(
        record,
        nodes.map(({ node }) => object(node.message)),
      ),
    };
  },
};

function extrasOf(record: Json, messages: Json[]): Extras {
  const personal = messages.flatMap((message) => personalIn(message, timeOf(record.create_time)));
  const gizmo = firstText(record.gizmo_id, record.conversation_template_id);
  if (!gizmo) return { personal };
  if (!gizmo.startsWith('g-p-'))
    return { personal, leftOut: ['The instructions and files of custom GPTs, which the export lacks'] };
  return {
    personal,
    projects: [
      { id: gizmo, fallbackName: `ChatGPT project with “${firstText(record.title) ?? 'New chat'}”` },
    ],
    leftOut: ['The names, instructions and files of ChatGPT’s projects, which the export lacks'],
  };
}

/** Each conversation has hidden messages with the custom instructions and the memories as they were then. */
function personalIn(message: Json, started: number | undefined): PersonalText[] {
  const content = object(message.content);
  const typed = object(object(message.metadata).user_context_message_data);
  // ChatGPT puts the user's words in a code fence, after an introduction of its own.
  const unfenced = (value: unknown): string =>
    /^The user provided.*?```(.*)```/s.exec(text(value))?.[1] ?? text(value);
  const instructions = paragraphs([
    text(typed.about_user_message) || unfenced(content.user_profile),
    text(typed.about_model_message) || unfenced(content.user_instructions),
  ]);
  const time = timeOf(message.create_time) ?? started;
  const texts: PersonalText[] = [
    { kind: 'instructions', text: instructions.trim(), time },
    { kind: 'memories', text: text(content.model_set_context).trim(), time },
  ];
  return texts.filter(({ text }) => text);
}

function endOf({ metadata, status }: Json): ReplyEnd {
  const { type } = object(object(metadata).finish_details);
  if (type === 'max_tokens') return 'length';
  return type === 'interrupted' || status === 'in_progress' ? 'stopped' : 'done';
}

function isHidden({ author, content, metadata }: Json): boolean {
  const { role } = object(author);
  if (role === 'system' || text(object(content).content_type).endsWith('_editable_context')) return true;
  return role !== 'tool' && object(metadata).is_visually_hidden_from_conversation === true;
}

function messageParts(message: Json, canvas: string | undefined): SourcePart[] {
  const { role, name } = object(message.author);
  const content = object(message.content);
  const metadata = object(message.metadata);
  const body = bodyOf(content);
  const files = messageFiles(content, metadata);
  if (role === 'tool') {
    const failed = content.content_type === 'system_error';
    return body || files.length > 0 || metadata.canvas
      ? [{ kind: 'result', name: text(name), text: body, files, failed }]
      : [];
  }
  const recipient = firstText(message.recipient) ?? 'all';
  if (role !== 'user' && recipient !== 'all') {
    const input = parseIfJson(body);
    const edit = canvasEditOf(recipient, object(input), canvas);
    return [{ kind: 'call', name: recipient, input: isObject(input) ? input : body, edit }];
  }
  if (content.content_type === 'thoughts' || content.content_type === 'reasoning_recap')
    return [{ kind: 'reasoning', text: body }];
  return [
    ...files.map((file): SourcePart => ({ kind: 'file', file })),
    { kind: 'text', text: role === 'user' ? body : withLinks(body, metadata) },
  ];
}

/**
 * A message's text. Each content type keeps it in a different field, and an unknown type probably uses one of
 * these too.
 */
function bodyOf(content: Json): string {
  return paragraphs([
    text(content.title),
    text(content.url),
    ...list(content.parts).map((part) => text(part) || text(object(part).text)),
    ...objects(content.thoughts).flatMap((thought) => [text(thought.summary), text(thought.content)]),
    firstText(content.text, content.content, content.result, content.output_str) ?? '',
  ]);
}

function messageFiles(content: Json, metadata: Json): SourceFile[] {
  const names = new Map<string, string>();
  const addAsset = (pointer: unknown, name: string): unknown =>
    text(pointer) && names.set(text(pointer).replace(/^[\w-]+:\/\//, ''), name);
  for (const part of objects(content.parts)) {
    addAsset(part.asset_pointer, part.content_type === 'image_asset_pointer' ? 'image' : 'audio');
    addAsset(object(part.audio_asset_pointer).asset_pointer, 'audio');
  }
  for (const { image_url } of objects(object(metadata.aggregate_result).messages))
    addAsset(image_url, 'image');
  for (const { id, name } of objects(metadata.attachments)) addAsset(id, text(name));
  return [...names].map(([asset, name]) => ({ asset, name }));
}

/** Replaces citation marks with links, and drops the address from links that work only inside ChatGPT. */
function withLinks(body: string, metadata: Json): string {
  const references = new Map(objects(metadata.content_references).map((each) => [each.matched_text, each]));
  const citations = objects(metadata.citations).map((citation) => object(citation.metadata));
  let cited = 0;
  return body
    .replace(/\ue200([^\ue200\ue201]*)\ue201/g, (mark, inside: string) => {
      const reference = references.get(mark) ?? {};
      const [kind = '', payload] = inside.split('\ue202');
      if (kind.endsWith('entity')) return firstText(list(parseIfJson(payload))[1], reference.alt) ?? '';
      const links = objects(reference.items).map(linkTo).join(' ');
      return firstText(reference.alt, links, /url|link/.test(kind) && payload) ?? '';
    })
    .replace(/【[^【】†]*†[^【】]*】/g, (mark) => {
      const citation = citations[cited++];
      const link = linkTo(references.get(mark) ?? {}) || linkTo(citation ?? {});
      return link ? ` (${link})` : mark;
    })
    .replace(/[\ue203-\ue206]/g, '')
    .replace(/!?\[([^[\]]*)\]\(sandbox:[^()]*\)/g, '$1');
}

function linkTo({ title, name, url }: Json): string {
  const label = (firstText(title, name, url) ?? '').replace(/[[\]\\]/g, '\\$&');
  return /^https?:\/\/[^\s<>]+$/.test(text(url)) ? `[${label}](<${text(url)}>)` : label;
}

function canvasEditOf(recipient: string, input: Json, key: string | undefined): CanvasEdit | undefined {
  if (recipient === 'canmore.create_textdoc' && 'content' in input) {
    const name = canvasName(text(input.name), /^code\/(.*)/.exec(text(input.type))?.[1] ?? 'markdown');
    return { key: key ?? name, name, apply: () => text(input.content) };
  }
  if (recipient !== 'canmore.update_textdoc') return undefined;
  return {
    key,
    apply: (before) =>
      objects(input.updates).reduce<string | undefined>(
        (now, update) => (now === undefined ? now : applyUpdate(now, update)),
        before,
      ),
  };
}

function applyUpdate(before: string, { pattern, multiple, replacement }: Json): string | undefined {
  if (pattern === '.*') return text(replacement);
  const expression = regExpFromPython(text(pattern), multiple === true);
  if (!expression || before.search(expression) < 0) return undefined;
  return before.replace(expression, (...match: unknown[]) => {
    const groups = match.findIndex((each) => typeof each === 'number');
    return text(replacement).replace(/\\(\d)|\\g<(\d+)>/g, (written, short?: string, long?: string) => {
      const group = Number(short ?? long);
      return group > 0 && group < groups ? text(match[group]) : written;
    });
  });
}

/** Converts a canvas edit's pattern, which is a Python regular expression whose dot matches line ends. */
function regExpFromPython(pattern: string, global: boolean): RegExp | undefined {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const spellings: Record<string, string> = { '\\A': '(?<![^])', '\\Z': '(?![^])', '(?P<': '(?<' };
  const source = pattern.slice(prefix.length).replace(/\\.|\(\?P</g, (token) => spellings[token] ?? token);
  try {
    return new RegExp(source, [...new Set(`${flags}s${global ? 'g' : ''}`)].join(''));
  } catch {
    return undefined;
  }
}
