import * as Y from 'yjs';
import { withWholeReplies } from '$lib/domain/conversation/continuation';
import type { EventTree } from '$lib/domain/conversation/event-tree';
import type { AssistantEvent, ConversationEvent, UserEvent } from '$lib/domain/conversation/events';
import { readerIdOf } from '$lib/domain/file-kinds';
import { isEditable, type WorkspaceFile } from '$lib/domain/files';
import { storedHashes } from '$lib/store/blob-queries';
import { Conversation } from '$lib/store/documents/conversation';
import { conversationIdOf, workspaceDoc } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { readUpdates, type StoreReader } from '$lib/store/reader';
import { revisionText } from '$lib/store/revision-text';

/** A message or a file: the thing that a search finds. */
export interface Passage {
  kind: 'user' | 'assistant' | 'file';
  /** Of the event or the file. */
  id: string;
  path?: string;
  time: number;
  text: string;
}

/**
 * A page is the unit in which text is stored in the index: one file, or a few consecutive messages. Its id begins with
 * its document's id, and changes when its content does.
 */
export interface Page {
  id: string;
  doc: string;
  passages: Passage[];
  /** The hash of a file's content that is not on this device yet. Until it is, the page has only the file's path. */
  awaits?: string;
}

/** A page whose text is read only if the index lacks it. */
interface PageSource extends Pick<Page, 'id' | 'awaits'> {
  read: () => Promise<Passage[]>;
}

const PAGE_SIZE = 16_000;
const MAX_TEXT_LENGTH = 1_000_000;

export function isSearched(doc: string): boolean {
  return conversationIdOf(doc) !== undefined || doc.startsWith(workspaceDoc(''));
}

export function pagePrefix(doc: string): string {
  return `${doc}\n`;
}

/**
 * The size in characters, plus a fixed amount per passage. That amount keeps a segment's passage numbers within 16
 * bits.
 */
export function sizeOf(passages: Passage[]): number {
  return passages.reduce((sum, { text }) => sum + text.length + 50, 0);
}

/** Splits a list, in order, into groups that each end once they reach a size. */
export function groupBySize<T>(items: T[], size: number, measure: (item: T) => number): T[][] {
  const groups: T[][] = [];
  let room = 0;
  for (const item of items) {
    if (room <= 0) {
      groups.push([]);
      room = size;
    }
    groups.at(-1)?.push(item);
    room -= measure(item);
  }
  return groups;
}

/** The pages of a document as it is stored now. A deleted one has none. */
export async function pagesOf(source: StoreReader, id: string): Promise<PageSource[]> {
  const updates = await readUpdates(source, id);
  const doc = new Y.Doc();
  let pages: PageSource[];
  try {
    doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)));
    pages = conversationIdOf(id) === undefined ? await filePages(doc, source) : messagePages(doc);
  } catch {
    // A damaged document says so when it is opened. It must not keep the others from being found.
    return [];
  }
  return pages.map((page) => ({ ...page, id: pagePrefix(id) + page.id }));
}

function messagePages(doc: Y.Doc): PageSource[] {
  const passages = wholeEventsOf(Conversation.of(doc).tree)
    .filter((event) => event.kind === 'user' || event.kind === 'assistant')
    .map((event): Passage => ({
      kind: event.kind,
      id: event.id,
      time: event.time,
      text: searchableText(event),
    }))
    .filter(({ text }) => text);
  // A new message leaves all pages but the last as they were.
  return groupBySize(passages, PAGE_SIZE, (passage) => sizeOf([passage])).map((group) => ({
    id: [group[0]?.id, group.at(-1)?.id, group.length, sizeOf(group)].join(' '),
    read: () => Promise.resolve(group),
  }));
}

/** The events of every branch. The last piece of a continued reply is given the whole reply's text. */
function wholeEventsOf(tree: EventTree): ConversationEvent[] {
  const all = tree.all();
  if (!all.some((event) => event.kind === 'assistant' && event.end !== 'done')) return all;
  const leaves = all.filter(({ id }) => tree.childrenOf(id).length === 0);
  const events = new Map(all.map((event) => [event.id, event]));
  for (const leaf of leaves)
    for (const event of withWholeReplies(tree.pathTo(leaf.id)))
      if (event !== tree.get(event.id)) events.set(event.id, event);
  return [...events.values()];
}

/**
 * A message's text, with that of attached documents such as PDFs. Their files hold only bytes, so they are found
 * through the message.
 */
function searchableText(event: UserEvent | AssistantEvent): string {
  const attachments = event.kind === 'user' ? (event.attachments ?? []) : [];
  const documents = attachments.filter(({ path }) => readerIdOf(path)).map(({ text }) => text);
  return [event.text, ...documents].join('\n').trim().slice(0, MAX_TEXT_LENGTH);
}

function filePages(doc: Y.Doc, source: StoreReader): Promise<PageSource[]> {
  const table = new FileTable(doc);
  async function pageOf({ id, path, revision }: WorkspaceFile): Promise<PageSource> {
    const hash = isEditable(revision) && !readerIdOf(path) && table.revisions.chain(revision)[0]?.hash;
    const awaits = hash && (await storedHashes(source, [hash])).length === 0 ? hash : undefined;
    const read = async (): Promise<Passage[]> => {
      const content =
        hash && !awaits ? await revisionText(source.blobs, table, revision).catch(() => '') : '';
      return [
        {
          kind: 'file',
          id,
          path,
          time: revision.time,
          text: `${path}\n${content.slice(0, MAX_TEXT_LENGTH)}`,
        },
      ];
    };
    return { id: [id, awaits ? `awaits-${awaits}` : revision.hash, path].join(' '), awaits, read };
  }
  return Promise.all([...table.index.value.byPath.values()].map(pageOf));
}
