/** The comments of a workspace. Each part that one writer changes is an entry of its own, so concurrent changes merge. */
import type * as Y from 'yjs';
import { newId } from '$lib/base/ids';
import { Computed } from '$lib/base/signal';
import { commentKey, commentMap, type CommentEntry } from '$lib/store/documents/comments';
import { jsonCopy } from '$lib/store/records/views';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { Place } from './anchoring/anchor';

export const MAX_COMMENT_LENGTH = 10_000;

export interface NewMessage {
  text: string;
  /** The name of the agent, or of whoever wrote an imported comment. The user has none. */
  author?: string;
  /** By default, now. */
  time?: number;
  /** For an agent's message, its conversation and the reply in which it called the tool. */
  origin?: { conversation: string; event: string };
}

export interface Message extends NewMessage, CommentEntry {
  kind: 'message';
  thread: string;
  time: number;
  edited?: true;
}

type Entry =
  | Message
  // It has the id of a message that is hidden for now. The entries below have the id of their thread.
  | (CommentEntry & { kind: 'shelved' })
  | (CommentEntry & { kind: 'start'; quote: string; place: Place })
  | (CommentEntry & { kind: 'moved'; place: Place })
  // It lists the messages that were read, so a reply that was written meanwhile opens the thread again.
  | (CommentEntry & { kind: 'resolved'; messages: string[] });

export interface Thread {
  id: string;
  file: string;
  /** The text that was commented on, shortened if it is long. It is empty once a pruning has deleted that text. */
  quote: string;
  /** Where the passage was last seen, and then where it was at first, if that differs. */
  places: Place[];
  resolved: boolean;
  /** Oldest first, and never empty. */
  messages: [Message, ...Message[]];
}

const opened = new WeakMap<Y.Doc, Comments>();

export class Comments {
  /** The threads of every file, oldest first. */
  readonly threads = new Computed(() => this.#list((message) => !this.#isShelved(message)));
  readonly withShelved = new Computed(() => this.#list(() => true));
  readonly #map: Y.Map<Entry>;

  static in(doc: Y.Doc): Comments {
    const comments = opened.get(doc) ?? new Comments(doc);
    opened.set(doc, comments);
    return comments;
  }

  /** The comments of the volume that holds this file. */
  static of(workspace: Workspace, file: string): Comments {
    return Comments.in(workspace.volumeOf(file).table.doc);
  }

  private constructor(private readonly doc: Y.Doc) {
    this.#map = commentMap(doc);
    this.#map.observe(() => [this.withShelved, this.threads].forEach((list) => list.invalidate()));
  }

  on(file: string): Thread[] {
    return this.threads.value.filter((thread) => thread.file === file);
  }

  /** Starts a thread, and returns its id. */
  start(file: string, quote: string, place: Place, message: NewMessage): string {
    const id = newId();
    this.doc.transact(() => {
      this.reply({ id, file, messages: [] }, message);
      this.#put({ kind: 'start', id, file, quote, place });
    });
    return id;
  }

  reply(
    { id, file, messages }: Pick<Thread, 'id' | 'file'> & { messages: Message[] },
    message: NewMessage,
  ): void {
    // A reply comes after what it answers, whatever the clocks of the devices say.
    const time = Math.max(message.time ?? Date.now(), (messages.at(-1)?.time ?? -Infinity) + 1);
    this.#put({
      ...message,
      text: checked(message.text),
      kind: 'message',
      id: newId(),
      file,
      thread: id,
      time,
    });
  }

  edit(message: Message, text: string): void {
    if (text.trim() !== message.text) this.#put({ ...message, text: checked(text), edited: true });
  }

  setResolved({ id, file, messages }: Thread, resolved: boolean): void {
    if (resolved) this.#put({ kind: 'resolved', id, file, messages: messages.map((each) => each.id) });
    else this.#map.delete(commentKey({ kind: 'resolved', id, file }));
  }

  move(moves: { thread: Thread; place: Place }[]): void {
    this.doc.transact(() => {
      for (const { thread, place } of moves)
        this.#put({ kind: 'moved', id: thread.id, file: thread.file, place });
    });
  }

  /** Hides or shows each of these messages. */
  shelve(messages: Message[], isHidden: (message: Message) => boolean): void {
    this.doc.transact(() => {
      for (const message of messages.filter((each) => isHidden(each) !== this.#isShelved(each))) {
        const entry = { kind: 'shelved', id: message.id, file: message.file } as const;
        if (isHidden(message)) this.#put(entry);
        else this.#map.delete(commentKey(entry));
      }
    });
  }

  /** Deletes messages of a thread, and the thread with the last of them. Returns a function that brings them back. */
  delete({ id, file, messages: listed }: Thread, messages: Message[] = listed): () => void {
    const all = this.withShelved.value.find((each) => each.id === id && each.file === file)?.messages ?? [];
    const isWhole = messages.length === listed.length;
    const gone = [...messages, ...(isWhole ? all.filter((each) => this.#isShelved(each)) : [])];
    const keys = [
      ...gone.flatMap((message) => [message, { ...message, kind: 'shelved' }]),
      ...(isWhole ? ['start', 'moved', 'resolved'].map((kind) => ({ kind, id, file })) : []),
    ].map(commentKey);
    const entries = keys.flatMap((key) => this.#map.get(key) ?? []);
    this.doc.transact(() => keys.forEach((key) => this.#map.delete(key)));
    return () => this.doc.transact(() => entries.forEach((entry) => this.#put(entry)));
  }

  #isShelved(message: Message): boolean {
    return this.#map.has(commentKey({ ...message, kind: 'shelved' }));
  }

  #put(entry: Entry): void {
    this.#map.set(commentKey(entry), jsonCopy(entry));
  }

  /** A thread is listed while it has a message, so a reply outlives a concurrent deletion of what it answers. */
  #list(isListed: (message: Message) => boolean): Thread[] {
    const threads = new Map<string, Thread['messages']>();
    const all = [...this.#map.values()].filter((entry) => entry.kind === 'message').filter(isListed);
    for (const message of all.sort((a, b) => a.time - b.time || (a.id < b.id ? -1 : 1))) {
      const key = `${message.file}.${message.thread}`;
      if (!threads.get(key)?.push(message)) threads.set(key, [message]);
    }
    return [...threads.values()].map((messages) => {
      const [{ thread: id, file }] = messages;
      const get = <Kind extends Entry['kind']>(kind: Kind): Extract<Entry, { kind: Kind }> | undefined =>
        this.#map.get(commentKey({ kind, id, file })) as Extract<Entry, { kind: Kind }> | undefined;
      const [start, read] = [get('start'), get('resolved')?.messages];
      const places = [get('moved'), start].flatMap((entry) => entry?.place ?? []);
      const resolved = messages.every((message) => read?.includes(message.id));
      return { id, file, quote: start?.quote ?? '', places, resolved, messages };
    });
  }
}

/** Whether a person, and not an agent, had the last word. */
export function awaitsAgent({ messages }: Thread): boolean {
  return !messages.at(-1)?.origin;
}

function checked(text: string): string {
  if (text.trim() === '') throw new Error('The comment is empty.');
  if (text.length > MAX_COMMENT_LENGTH)
    throw new Error(`A comment can have at most ${MAX_COMMENT_LENGTH.toLocaleString('en')} characters.`);
  return text.trim();
}
