/** Finds the work done on this device that another device had not seen when it deleted the documents. */
import * as Y from 'yjs';
import type { Bytes } from '$lib/base/bytes';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { WorkspaceFile } from '$lib/domain/files';
import { documentEntry, documentIdsWithPrefix } from '$lib/store/catalog';
import type { Seen } from '$lib/store/database';
import { commentMap, type CommentEntry } from '$lib/store/documents/comments';
import { Conversation } from '$lib/store/documents/conversation';
import { canvasDoc, conversationDoc, workspaceDoc } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { copyPageData, itemMap, PAGE_ITEMS, siteOf } from '$lib/store/documents/page-data';
import { documentFrom, readDocument } from '$lib/store/read-document';
import { revisionText } from '$lib/store/revision-text';
import { clocksOf } from '$lib/store/state-vectors';
import type { Store } from '$lib/store/store';
import { readRecord, sharedVector } from '$lib/store/sync-ledger/documents';
import { lastUntrustedRevision } from '$lib/workspace/files/untrusted-text';
import { Canvas } from '$lib/workspace/revisions/canvas';
import type { RescuedMessage, RescuedFile } from './rescued-work';

/** The Yjs client id under which every device writes a canvas's initial text. */
const SEED_CLIENT = 0;

interface UnseenChanges {
  doc: Y.Doc;
  /** The keys of one of the document's maps that this device set and the deleting device had not seen. */
  newKeys(map: string): string[];
}

/** Undefined if the document has no unseen change. Without `seen`, everything that was sent counts as seen. */
async function unseenChanges(
  store: Store,
  id: string,
  seen: Seen | undefined,
): Promise<UnseenChanges | undefined> {
  const record = await readRecord(store, id);
  const known = clocksOf(seen ? seen[id] : sharedVector(record));
  const others = new Set([SEED_CLIENT, ...(record.others ?? [])]);
  const isNew = ({ client, clock }: Y.ID): boolean =>
    !others.has(client) && clock >= (known.get(client) ?? 0);
  const hasNew = (vector: Uint8Array | undefined): boolean =>
    [...clocksOf(vector)].some(([client, next]) => isNew(Y.createID(client, next - 1)));
  if (!hasNew(record.vector) && (await isAllSent(store, id, record.seq))) return undefined;

  const doc = documentFrom((await readDocument(store, id)).updates);
  if (!doc || !hasNew(Y.encodeStateVector(doc))) return undefined;
  const newKeys = (map: string): string[] =>
    [...doc.getMap(map)._map].flatMap(([key, item]) => (!item.deleted && isNew(item.lastId) ? key : []));
  return { doc, newKeys };
}

async function isAllSent(store: Store, id: string, sentUpTo: number): Promise<boolean> {
  return ((await documentEntry(store, id))?.seq ?? 0) === sentUpTo;
}

/**
 * The user's unseen messages with their replies so far. Tool calls are left out, because they quote what was deleted.
 */
export async function unseenMessages(store: Store, id: string, seen?: Seen): Promise<RescuedMessage[]> {
  const change = await unseenChanges(store, conversationDoc(id), seen);
  if (!change) return [];
  const { tree, inbox, streams } = Conversation.of(change.doc);
  const events = change.newKeys('events').flatMap((key) => tree.get(key) ?? []);
  for (const { device: _device, reasoning, ...reply } of streams.value)
    events.push({ ...reply, kind: 'assistant', end: 'cut', reasoning: reasoning || undefined });
  const kept = new Map<string, RescuedMessage>();
  /** For each event, the nearest kept message at or before it. */
  const nearest = new Map<string | null, string | null>();
  for (const event of events.sort((a, b) => a.time - b.time)) {
    const parent = nearest.get(event.parent) ?? null;
    const message = rescuableMessage({ ...event, parent });
    if (message) kept.set(event.id, message);
    nearest.set(event.id, message ? event.id : parent);
  }
  for (const entry of change.newKeys('inbox').flatMap((key) => inbox.get(key) ?? [])) {
    if (entry.kind !== 'message') continue;
    const { text, attachments } = entry.message;
    const parent = [...kept.keys()].at(-1) ?? null;
    kept.set(entry.id, { kind: 'user', id: entry.id, time: entry.time, parent, text, attachments });
  }
  return [...kept.values()];
}

function rescuableMessage(event: ConversationEvent): RescuedMessage | undefined {
  if (event.kind === 'user') {
    const { instruction: _instruction, target: _target, seen: _seen, ...message } = event;
    return message;
  }
  if (event.kind !== 'assistant' || !event.text || event.parent === null) return undefined;
  const { toolCalls: _toolCalls, replay: _replay, ...reply } = event;
  return reply;
}

export interface UnseenFile {
  record: Omit<RescuedFile, 'hash'>;
  /** The user wrote in the file, and not only an agent or a script. */
  byUser: boolean;
  comments: CommentEntry[];
  read(): Promise<string | Bytes>;
  /** Copies what the file has stored as a page. */
  copyDataTo(target: Y.Doc): void;
}

/** The files with unseen changes, comments or page data, each as this device left it. */
export async function unseenFiles(store: Store, workspace: string, seen?: Seen): Promise<UnseenFile[]> {
  const change = await unseenChanges(store, workspaceDoc(workspace), seen);
  const canvases = new Map<string, Y.Doc>();
  for (const id of await documentIdsWithPrefix(store, canvasDoc(workspace, ''))) {
    const canvas = await unseenChanges(store, id, seen);
    if (canvas) canvases.set(id, canvas.doc);
  }
  if (!change && canvases.size === 0) return [];
  const doc = change?.doc ?? documentFrom((await readDocument(store, workspaceDoc(workspace))).updates);
  if (!doc) return [];

  const table = new FileTable(doc);
  const written = new Set(['history', 'revisions'].flatMap((map) => change?.newKeys(map) ?? []));
  const entries = commentMap(doc);
  const said = (change?.newKeys('comments') ?? [])
    .flatMap((key) => entries.get(key) ?? [])
    .filter(({ kind }) => kind === 'message');
  const changedSites = new Set(change?.newKeys(PAGE_ITEMS).map((key) => itemMap(doc).get(key)?.site));
  const unseenFile = async ({ revision: latest, ...record }: WorkspaceFile): Promise<UnseenFile[]> => {
    const { id } = record;
    const history = table.index.value.revisions.get(id) ?? [];
    const own = history.filter((revision) => written.has(revision.id));
    const ownComments = said.filter(({ file }) => file === id);
    const hasNewData = changedSites.has(siteOf(doc, id));
    const isUsed = ownComments.length > 0 || hasNewData;
    const started = table.canvases.get(id)?.revision ?? '';
    const canvasId = canvasDoc(workspace, started);
    const canvas = canvases.get(canvasId) ?? (isUsed ? await storedCanvas(store, canvasId) : undefined);
    // A revision of the current canvas is skipped, because it may hold only what another device typed.
    const last = own.findLast((revision) => revision.canvas !== started);
    const author = table.restored.get(id) ? 'import' : (lastUntrustedRevision(history)?.author ?? 'user');
    const byUser =
      own.some((revision) => revision.author === 'user') ||
      ownComments.some((comment) => comment.author === undefined) ||
      hasNewData ||
      !!table.typed.get(id);
    const file = (read: UnseenFile['read'], binary?: boolean): UnseenFile[] => {
      const comments = [...entries.values()].filter((entry) => entry.file === id);
      const copyDataTo = (target: Y.Doc): void => copyPageData(doc, target, id, id);
      return [{ record: { ...record, author, binary }, byUser, comments, read, copyDataTo }];
    };
    if (canvas && !(last?.binary && last === own.at(-1)))
      return file(() => Promise.resolve(new Canvas(started, canvas).content));
    const source = last ?? (isUsed ? latest : undefined);
    if (!source) return [];
    return file(
      () => (source.binary ? store.blobs.get(source.hash) : revisionText(store.blobs, table, source)),
      source.binary,
    );
  };
  return (await Promise.all([...table.index.value.byPath.values()].map(unseenFile))).flat();
}

async function storedCanvas(store: Store, id: string): Promise<Y.Doc | undefined> {
  const { updates } = await readDocument(store, id);
  return updates.length > 0 ? documentFrom(updates) : undefined;
}
