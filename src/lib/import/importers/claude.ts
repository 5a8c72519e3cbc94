import { firstText, namesOfPresent, object, objects, paragraphs, text, timeOf, type Json } from './fields';
import { canvasName } from './file-names';
import type { CanvasEdit, Extras, Importer, SourceFile, SourceMessage, SourcePart } from './importer';

const ARTIFACT_LANGUAGES = /markdown|html|svg|mermaid|react/;

export const claude: Importer = {
  name: 'Claude',
  recognises: (record) => 'chat_messages' in record,
  read(record) {
    const messages = objects(record.chat_messages);
    const idAt = (index: number): string => firstText(messages[index]?.uuid) ?? `#${index}`;
    const project = firstText(record.project_uuid, object(record.project).uuid);
    return {
      id: text(record.uuid),
      title: text(record.name),
      createdAt: timeOf(record.created_at),
      pinned: record.is_starred === true,
      selected: text(record.current_leaf_message_uuid),
      messages: messages.map((message, index): SourceMessage => ({
        id: idAt(index),
        // Older exports name no parents, and hold one branch in order.
        parent: firstText(message.parent_message_uuid) ?? idAt(index - 1),
        role: message.sender === 'human' ? 'user' : 'assistant',
        time: timeOf(message.created_at),
        model: firstText(record.model),
        parts: [
          ...messageFiles(message).map((file): SourcePart => ({ kind: 'file', file })),
          ...messageParts(message),
        ],
      })),
      extras: {
        projects: project ? [{ id: project, fallbackName: firstText(object(record.project).name) }] : [],
        leftOut: namesOfPresent({ 'Summaries of conversations': record.summary }),
      },
    };
  },
  readExtras(record) {
    if ('conversations_memory' in record || 'project_memories' in record) return memoriesOf(record);
    return 'uuid' in record && ('prompt_template' in record || 'docs' in record)
      ? projectOf(record)
      : undefined;
  },
};

function projectOf(record: Json): Extras {
  if (record.is_starter_project === true) return { leftOut: ['Claude’s example project'] };
  const files = objects(record.docs).map(({ filename, content }) => ({
    name: text(filename),
    content: typeof content === 'string' ? content : undefined,
  }));
  const name = firstText(text(record.name).trim()) ?? 'Untitled project';
  return {
    projects: [{ id: text(record.uuid), name, instructions: firstText(record.prompt_template), files }],
    leftOut: namesOfPresent({ 'Descriptions of projects': record.description }),
  };
}

/** A project's memory becomes one of its files, which its agents can read. */
function memoriesOf({
  conversations_memory,
  project_memories,
  account_uuid: _account,
  ...others
}: Json): Extras {
  const memory = text(conversations_memory).trim();
  return {
    personal: memory ? [{ kind: 'memories', text: memory }] : [],
    projects: Object.entries(object(project_memories))
      .filter(([, content]) => text(content).trim())
      .map(([id, content]) => ({ id, files: [{ name: 'memory.md', content: text(content) }] })),
    leftOut: namesOfPresent(others).map((field) => `The memories under “${field}”`),
  };
}

function messageFiles({ attachments, files }: Json): SourceFile[] {
  const read = objects(attachments).map(({ file_name, extracted_content }) => ({
    name: firstText(file_name) ?? 'pasted.txt',
    content: firstText(extracted_content),
  }));
  const named = objects(files).map(({ file_name }) => ({ name: text(file_name) }));
  return [...read, ...named.filter(({ name }) => name && !read.some((file) => file.name === name))];
}

function messageParts(message: Json): SourcePart[] {
  const blocks = objects(message.content);
  return (blocks.length > 0 ? blocks : [{ text: message.text }]).flatMap((block): SourcePart[] => {
    const name = text(block.name);
    if (block.type === 'thinking') return [{ kind: 'reasoning', text: text(block.thinking) }];
    if (block.type === 'tool_use') {
      const { id, input } = block;
      return [{ kind: 'call', id: text(id), name, input, edit: canvasEditOf(name, object(input)) }];
    }
    if (block.type === 'tool_result') {
      const lines = objects(block.content).flatMap((item) => [item.title, item.url, item.text].map(text));
      const output = text(block.content) || paragraphs(lines);
      return [
        {
          kind: 'result',
          callId: text(block.tool_use_id),
          name,
          text: output,
          failed: block.is_error === true,
        },
      ];
    }
    return message.sender === 'human'
      ? [{ kind: 'text', text: text(block.text) }]
      : withArtifacts(text(block.text));
  });
}

/** Older exports have artifacts as tags in the reply's text. This turns them into calls. */
function withArtifacts(body: string): SourcePart[] {
  return body.split(/(<antArtifact\b[^<>]*>.*?<\/antArtifact>)/s).flatMap((piece, index): SourcePart[] => {
    if (index % 2 === 0) return [{ kind: 'text', text: piece }];
    const [, tag = '', content] = /^<([^>]*)>\n?(.*)<\/antArtifact>$/s.exec(piece) ?? [];
    const attribute = (name: string): string | undefined => new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1];
    const [id, type, language, title] = ['identifier', 'type', 'language', 'title'].map(attribute);
    const input = { command: 'create', id, type, language, title, content };
    return [{ kind: 'call', name: 'artifacts', input, edit: canvasEditOf('artifacts', input) }];
  });
}

function canvasEditOf(tool: string, input: Json): CanvasEdit | undefined {
  const key = firstText(input.id, input.path);
  if (tool === 'create_file') return { key, name: text(input.path), apply: () => text(input.file_text) };
  if (tool === 'str_replace' || (tool === 'artifacts' && input.command === 'update')) {
    const old = text(input.old_str);
    return {
      key,
      apply: (before) => (before.includes(old) ? before.replace(old, () => text(input.new_str)) : undefined),
    };
  }
  if (tool !== 'artifacts' || !('content' in input)) return undefined;
  const language = firstText(ARTIFACT_LANGUAGES.exec(text(input.type))?.[0], input.language) ?? '';
  return {
    key,
    name: canvasName(firstText(input.title, key) ?? '', language),
    apply: () => text(input.content),
  };
}
