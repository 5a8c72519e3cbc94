import type { Bytes } from '$lib/base/bytes';
import { isObject, parseIfJson } from '$lib/base/json';
import { excerpt } from '$lib/base/text';
import type { ConversationMeta } from '$lib/domain/conversation/conversation';
import { EventTree } from '$lib/domain/conversation/event-tree';
import type {
  ConversationEvent,
  NewEvent,
  LabelledToolCall,
  ToolOutcome,
} from '$lib/domain/conversation/events';
import { canvasAt, filesAt } from '$lib/domain/conversation/folds';
import type { FileChange, FileState } from '$lib/domain/files';
import { parseTags } from '$lib/domain/tags';
import { derivedId } from './derived-id';
import { FileCollector, type ImportedFile } from './file-collector';
import { paragraphs } from './importers/fields';
import type { CanvasEdit, SourceCall, SourceChat, SourceMessage, SourceResult } from './importers/importer';
import type { FindAsset } from './source-archive';
import { stepsOfTurn, turnsOf, type Step, type Turn } from './turns';

const MAX_TITLE_LENGTH = 200;
/**
 * The connection of imported replies. It matches none of the user's, so imported reasoning is never sent to a
 * model as its own.
 */
const CONNECTION = 'imported';

export interface ImportedConversation {
  id: string;
  meta: ConversationMeta;
  events: ConversationEvent[];
  files: ImportedFile[];
  /** By hash. */
  blobs: Map<string, string | Bytes>;
  missingFiles: number;
  /** Changes to canvases that could not be replayed. */
  lostEdits: number;
}

/** The end of a branch while it is built. */
interface Branch {
  tip: ConversationEvent;
  /** The canvases by file id, with the most recently changed one last. */
  canvases: Map<string, { text: string; hash: string | null }>;
}

/**
 * Converts a chat into an Easel conversation. The same chat always gets the same ids. Throws if the chat is
 * broken.
 */
export async function convert(
  product: string,
  chat: SourceChat,
  findAsset: FindAsset,
): Promise<ImportedConversation> {
  const { roots, turnOf } = turnsOf(chat.messages);
  const first = roots[0]?.messages[0];
  if (!first) throw new Error('It has no messages.');
  const createdAt = chat.createdAt ?? first.time ?? Date.now();
  const log = new EventBuilder(
    product,
    new FileCollector(findAsset),
    Math.min(createdAt, first.time ?? createdAt),
  );
  const tips = await log.addAll(roots);

  const selected = turnOf.get(chat.selected ?? '');
  const leaf = log.tree.newestLeaf(selected && tips.get(selected)?.id) ?? log.root;
  const path = log.tree.pathTo(leaf.id);
  await log.finishFiles(path);
  const events = log.tree.all();
  const tags = parseTags(chat.tags?.join() ?? '');
  return {
    id: derivedId(product, chat.id || `${first.id} ${JSON.stringify(first.parts[0])} ${first.time}`),
    meta: {
      createdAt,
      title: excerpt(chat.title ?? '', MAX_TITLE_LENGTH) || undefined,
      archived: chat.archived || undefined,
      pinned: chat.pinned || undefined,
      tags: tags.length > 0 ? tags : undefined,
      instructions: chat.instructions,
      origin: chat.origin ? derivedId(product, chat.origin) : undefined,
      head: leaf.id,
      canvas: canvasAt(path),
      canvases: log.canvases.size > 0 ? [...log.canvases] : undefined,
      readAt: events.at(-1)?.time,
    },
    events,
    files: [...log.collector.files.values()],
    blobs: log.collector.blobs,
    missingFiles: log.collector.missing,
    lostEdits: log.lostEdits,
  };
}

/**
 * Builds a conversation's events. They get the same ids whether or not the export has the files, so a later export
 * can fill those in.
 */
class EventBuilder {
  readonly tree = new EventTree();
  readonly canvases = new Set<string>();
  readonly root: ConversationEvent;
  lostEdits = 0;

  constructor(
    readonly product: string,
    readonly collector: FileCollector,
    start: number,
  ) {
    this.root = { kind: 'context', id: derivedId('root'), parent: null, time: start - 2, note: '' };
    this.tree.add(this.root);
  }

  /**
   * Adds every turn, and returns the last event of each. It does not recurse, because a chat can be deeper than
   * the call stack.
   */
  async addAll(roots: Turn[]): Promise<Map<Turn, ConversationEvent>> {
    const tips = new Map<Turn, ConversationEvent>();
    const start: Branch = { tip: this.root, canvases: new Map() };
    const stack = roots.toReversed().map((turn) => ({ turn, from: start }));
    for (let next = stack.pop(); next; next = stack.pop()) {
      const { turn, from } = next;
      const branch = { tip: from.tip, canvases: new Map(from.canvases) };
      if (turn.messages[0].role === 'user') await this.#addRequest(branch, turn.messages[0]);
      else for (const step of stepsOfTurn(turn)) await this.#addStep(branch, step);
      tips.set(turn, branch.tip);
      for (const child of turn.children.toReversed()) stack.push({ turn: child, from: branch });
    }
    return tips;
  }

  /**
   * Sets each file to its content on the selected branch, and logs the files of other branches, so that the model
   * is not told of changes that the user never made.
   */
  async finishFiles(path: ConversationEvent[]): Promise<void> {
    const onPath = filesAt(path);
    const others: FileState[] = [];
    for (const { record, revisions } of this.collector.files.values()) {
      const last = revisions.at(-1);
      const content = this.collector.blobs.get(onPath.get(record.id)?.hash ?? '');
      if (!last) continue;
      if (content === undefined) others.push({ id: record.id, path: record.path, hash: last.hash });
      else await this.collector.write(record.id, record.path, content, last.time);
    }
    if (others.length > 0) this.tree.add({ ...this.root, kind: 'context', note: '', files: others });
  }

  /**
   * Appends an event with a time after that of its parent and its earlier siblings, whatever time the export
   * gives.
   */
  #append(branch: Branch, key: string, event: NewEvent, time = 0): void {
    const { tip } = branch;
    const earliest = tip.time + 1 + this.tree.childrenOf(tip.id).length;
    branch.tip = { ...event, id: derivedId(event.kind, key), parent: tip.id, time: Math.max(time, earliest) };
    this.tree.add(branch.tip);
  }

  async #addRequest(branch: Branch, { id, parts, time = branch.tip.time }: SourceMessage): Promise<void> {
    const attached = [];
    for (const part of parts)
      if (part.kind === 'file') attached.push(await this.collector.attach(part.file, time));
    const files = attached.flatMap(({ change }) =>
      change ? { id: change.id, path: change.path, hash: change.hash } : [],
    );
    const attachments = attached.length > 0 ? attached.map(({ attachment }) => attachment) : undefined;
    const text = paragraphs(parts.map((part) => (part.kind === 'text' ? part.text : '')));
    if (attachments) this.#append(branch, id, { kind: 'context', note: '', files }, time - 1);
    this.#append(branch, id, { kind: 'user', text, attachments }, time);
  }

  async #addStep(branch: Branch, { key, message, end, text, reasoning, calls }: Step): Promise<void> {
    const paired = calls.map((each, index) => ({
      ...each,
      logged: loggedCall(each.call, derivedId(key, index)),
    }));
    const model = { connection: CONNECTION, model: message.model ?? this.product };
    const toolCalls = paired.length > 0 ? paired.map(({ logged }) => logged) : undefined;
    this.#append(
      branch,
      key,
      { kind: 'assistant', text, reasoning: reasoning || undefined, toolCalls, end, model },
      message.time,
    );
    for (const { call, result, logged } of paired) {
      const outcome = await this.#outcome(branch, logged.label, result);
      const edited = call.edit && !result?.failed ? await this.#edit(branch, call.edit) : undefined;
      this.#append(branch, logged.id, {
        kind: 'tool-result',
        callId: logged.id,
        tool: logged.name,
        ...outcome,
        ...edited,
      });
    }
  }

  async #outcome({ tip }: Branch, title: string, result: SourceResult | undefined): Promise<ToolOutcome> {
    const lines = [result?.text ?? ''];
    const images = [];
    const changes: FileChange[] = [];
    for (const file of result?.files ?? []) {
      const { attachment, change } = await this.collector.attach(file, tip.time);
      lines.push(change ? `Saved as ${change.path}.` : `${attachment.path} was not in the export.`);
      if (attachment.image) images.push(attachment.image);
      if (change) changes.push(change);
    }
    return {
      title,
      output: paragraphs(lines) || 'The export has no result for this call.',
      failed: result?.failed || undefined,
      ...(changes.length > 0 && { images, changes }),
    };
  }

  async #edit({ canvases, tip }: Branch, edit: CanvasEdit): Promise<Partial<ToolOutcome> | undefined> {
    const id =
      edit.key === undefined
        ? ([...canvases.keys()].at(-1) ?? derivedId('canvas'))
        : derivedId('canvas', edit.key);
    const before = canvases.get(id);
    const text = before || edit.name !== undefined ? edit.apply(before?.text ?? '') : undefined;
    if (text === undefined) return void this.lostEdits++;
    const written = await this.collector.write(id, edit.name ?? '', text, tip.time);
    canvases.delete(id);
    canvases.set(id, { text, hash: written.hash });
    this.canvases.add(id);
    const changes = [{ ...written, before: before?.hash ?? null }];
    return { title: `${before ? 'Edited' : 'Created'} ${written.path}`, changes, canvas: id };
  }
}

/** Puts a call in a form that every provider accepts: a plain name and id, and an object for the arguments. */
function loggedCall({ name, input }: SourceCall, id: string): LabelledToolCall {
  const value = parseIfJson(input);
  return {
    id: `call_${id}`,
    name: name.replace(/[^\w-]/g, '_').slice(0, 64) || 'tool',
    arguments: JSON.stringify(isObject(value) ? value : { input: input || undefined }),
    label: `Used ${excerpt(name, 64) || 'a tool'}`,
  };
}
