/** Takes deleted files out of a conversation's events, which hold names, attachments and whole texts of files. */
import type * as Y from 'yjs';
import type { ConversationEvent, UserMessage } from '$lib/domain/conversation/events';
import type { FileState } from '$lib/domain/files';
import { PROJECT_FOLDER } from '$lib/domain/paths';
import { FileTable } from '$lib/store/documents/file-table';
import { recordIdOf } from '$lib/store/records/version-map';
import type { DocumentMaps } from './document-copy';
import { commentedFile, mapReportedPaths } from './feature-fields';

const PLACEHOLDER_NAME = '(deleted file)';
const LEFT_OUT = 'This was about a file that has been deleted, and was left out of an export.';
/** Matches a line that `search_files` or `grep` found in a deleted file, after the file's name has been replaced. */
const FOUND_LINE = /^\S*(\(deleted file\))[:-].*/gm;

export interface FilePaths {
  /** The path of each existing file, by its id. */
  live: Map<string, string>;
  /** The path of each deleted file, by its id. A permanently deleted file has no path. */
  deleted: Map<string, string | undefined>;
}

export function filePathsIn(workspace: Y.Doc | undefined): FilePaths {
  const filePaths: FilePaths = { live: new Map(), deleted: new Map() };
  if (!workspace) return filePaths;
  const { records } = new FileTable(workspace);
  const keysOf = (map: string): string[] => [...workspace.getMap(map)._map.keys()];
  for (const id of [...keysOf('files'), ...keysOf('files.versions').map(recordIdOf)]) {
    const record = records.get(id);
    if (record && !record.deleted) filePaths.live.set(id, record.path);
    else filePaths.deleted.set(id, record?.path);
  }
  return filePaths;
}

function filesNamedIn(event: ConversationEvent): FileState[] {
  if (event.kind === 'context') return [...(event.files ?? []), ...(event.seen ?? [])];
  if (event.kind === 'tool-result') return [...(event.changes ?? []), ...(event.seen ?? [])];
  if (event.kind !== 'user') return [];
  const attached = (event.attachments ?? []).map(({ file, path }) => ({ id: file, path, hash: '' }));
  return [...attached, ...(event.seen ?? []), ...(event.target ? [event.target] : [])];
}

/**
 * Makes a function that replaces these paths in a text. It leaves alone a longer name that ends in one, and any
 * path in `inUse`.
 */
function nameRemover(paths: string[], inUse: Set<string>): (text: string) => string {
  if (paths.length === 0) return (text) => text;
  const removed = new Set(paths);
  const endsInRemovedPath = (path: string): boolean =>
    path.split('/').some((_, at, steps) => removed.has(steps.slice(at).join('/')));
  const escaped = [...removed, ...[...inUse].filter(endsInRemovedPath)]
    .sort((a, b) => b.length - a.length)
    .map((path) => path.replace(/[$(-+.?[-^{-}]/g, '\\$&'));
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}_.-])(?:${escaped.join('|')})(?![\\p{L}\\p{N}_-]|\\.\\w)`,
    'gu',
  );
  return (text) => text.replace(pattern, (path) => (inUse.has(path) ? path : PLACEHOLDER_NAME));
}

export class DeletedFiles {
  readonly #ids: Set<string>;
  readonly #removeNames: (text: string) => string;
  /** The tool calls that read or wrote a deleted file. */
  readonly #calls = new Set<string>();

  /** `filePaths` describes the conversation's workspace and its project's. */
  constructor(events: ConversationEvent[], filePaths: FilePaths[]) {
    const live = new Map(filePaths.flatMap((each) => [...each.live]));
    const deleted = filePaths.flatMap((each) => [...each.deleted]);
    const states = events.flatMap(filesNamedIn);
    // A branch can inherit events about a file that was deleted before it began. Its workspace has no record of
    // that file.
    const ids = [
      ...deleted.map(([id]) => id),
      ...states.flatMap(({ id, hash }) => (hash === null ? id : [])),
    ];
    this.#ids = new Set(ids.filter((id) => !live.has(id)));

    const inUse = new Set([...live.values()].flatMap((path) => [path, PROJECT_FOLDER + path]));
    const paths = [
      ...deleted.flatMap(([, path]) => path ?? []),
      ...states.flatMap(({ id, path }) => (this.has(id) ? path : [])),
    ];
    this.#removeNames = nameRemover(
      paths.filter((path) => !inUse.has(path)),
      inUse,
    );
    for (const event of events) {
      if (event.kind !== 'tool-result') continue;
      const quoted = [...filesNamedIn(event), ...(event.partlySeen ? [event.partlySeen] : [])];
      const isQuoted = quoted.some(({ id, hash }) => hash !== null && this.has(id));
      if (isQuoted || this.has(commentedFile(event))) this.#calls.add(event.callId);
    }
  }

  get isEmpty(): boolean {
    return this.#ids.size === 0;
  }

  has(id: string | null | undefined): boolean {
    return this.#ids.has(id ?? '');
  }

  /**
   * Returns the same object if no event refers to a deleted file. The text of messages and replies is never
   * changed.
   */
  removeFrom(maps: DocumentMaps): DocumentMaps {
    if (this.isEmpty) return maps;
    const events = Object.entries((maps.events ?? {}) as Record<string, ConversationEvent>);
    const cleaned = JSON.stringify(
      Object.fromEntries(events.map(([id, event]) => [id, this.#redactEvent(event)])),
    );
    const isQueued = Object.keys(maps.inbox ?? {}).length > 0;
    if (!isQueued && cleaned === JSON.stringify(maps.events ?? {})) return maps;
    return { ...maps, inbox: {}, events: JSON.parse(cleaned) as DocumentMaps[string] };
  }

  #withoutDeleted<T extends { id: string }>(states: T[] | undefined): T[] | undefined {
    return states?.filter(({ id }) => !this.has(id));
  }

  #redactEvent(event: ConversationEvent): ConversationEvent {
    const isAbout = filesNamedIn(event).some(({ id }) => this.has(id));
    switch (event.kind) {
      case 'user':
        return isAbout ? { ...event, ...this.#redactMessage(event) } : event;
      case 'context':
        // The note cannot be split by file, so all of it is dropped, and its other files no longer count as seen.
        return isAbout
          ? { ...event, note: LEFT_OUT, files: this.#withoutDeleted(event.files), seen: undefined }
          : { ...event, note: this.#removeNames(event.note) };
      case 'assistant': {
        const toolCalls = event.toolCalls?.map((call) => ({
          ...call,
          arguments: this.#calls.has(call.id) ? '{}' : this.#removeNames(call.arguments),
          label: this.#removeNames(call.label),
        }));
        const isChanged = JSON.stringify(toolCalls) !== JSON.stringify(event.toolCalls);
        return isChanged ? { ...event, toolCalls, replay: undefined } : event;
      }
      case 'tool-result':
        return {
          ...event,
          title: this.#removeNames(event.title),
          output: this.#removeNames(event.output).replace(FOUND_LINE, '$1'),
          changes: this.#withoutDeleted(event.changes),
          ...(this.#calls.has(event.callId) && {
            output: LEFT_OUT,
            images: undefined,
            seen: undefined,
            partlySeen: undefined,
          }),
        };
      default:
        return mapReportedPaths(event, this.#removeNames);
    }
  }

  #redactMessage({ attachments, target, seen, instruction }: UserMessage): Partial<UserMessage> {
    const isQuoted = this.has(target?.id) || seen?.some(({ id }) => this.has(id));
    return {
      attachments: attachments?.map((each) =>
        this.has(each.file) ? { file: '', path: PLACEHOLDER_NAME, size: 0 } : each,
      ),
      ...(isQuoted ? { instruction: undefined, target: undefined, seen: undefined } : { instruction }),
    };
  }
}
