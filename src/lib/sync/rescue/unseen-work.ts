/** Finds what was written on this device in documents that another deleted without having seen it. */
import * as Y from 'yjs';
import type { Bytes } from '$lib/base/bytes';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { WorkspaceFile } from '$lib/domain/files';
import type { Database, Seen } from '$lib/store/database';
import { Conversation } from '$lib/store/documents/conversation';
import { canvasDoc, conversationDoc, workspaceDoc } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { documentFrom, readDocument } from '$lib/store/read-document';
import { revisionText } from '$lib/store/revision-text';
import { clocksOf } from '$lib/store/state-vectors';
import type { Store } from '$lib/store/store';
import { recordOf, sharedOf } from '$lib/store/sync-ledger/documents';
import { lastUntrustedRevision } from '$lib/workspace/files/untrusted-text';
import { Canvas } from '$lib/workspace/revisions/canvas';
import type { Message, RescuedFile } from './rescued-work';

/** The client under which every device seeds a canvas. */
const SEED = 0;

interface Changed {
  doc: Y.Doc;
  /** The keys of one of its maps that were set here, unseen. */
  newKeys(map: string): string[];
}

/** Undefined for a document with nothing new. A deletion that does not say what it saw is taken to have seen all that was sent. */
async function changed(store: Store, id: string, seen: Seen | undefined): Promise<Changed | undefined> {
  const record = await recordOf(store.db, id);
  const known = clocksOf(seen ? seen[id] : sharedOf(record));
  const others = new Set([SEED, ...(record.others ?? [])]);
  const isNew = ({ client, clock }: Y.ID): boolean =>
    !others.has(client) && clock >= (known.get(client) ?? 0);
  const hasNew = (vector: Uint8Array | undefined): boolean =>
    [...clocksOf(vector)].some(([client, next]) => isNew(Y.createID(client, next - 1)));
  if (!hasNew(record.vector) && (await isAllSent(store.db, id, record.seq))) return undefined;

  const doc = documentFrom((await readDocument(store, id)).updates);
  if (!doc || !hasNew(Y.encodeStateVector(doc))) return undefined;
  const newKeys = (map: string): string[] =>
    [...doc.getMap(map)._map].flatMap(([key, item]) => (!item.deleted && isNew(item.lastId) ? key : []));
  return { doc, newKeys };
}

async function isAllSent(db: Database, id: string, sentUpTo: number): Promise<boolean> {
  return ((await db.docs.get(id))?.seq ?? 0) === sentUpTo;
}

/** The user's new messages, with the replies to them as far as they had come. Tool calls are left out, as they quote what was deleted. */
export async function newMessages(store: Store, id: string, seen?: Seen): Promise<Message[]> {
  const change = await changed(store, conversationDoc(id), seen);
  if (!change) return [];
  const { tree, inbox, streams } = Conversation.of(change.doc);
  const events = change.newKeys('events').flatMap((key) => tree.get(key) ?? []);
  for (const { device: _device, reasoning, ...reply } of streams.value)
    events.push({ ...reply, kind: 'assistant', end: 'cut', reasoning: reasoning || undefined });
  const kept = new Map<string, Message>();
  /** By event, the nearest message before it that is kept. */
  const nearest = new Map<string | null, string | null>();
  for (const event of events.sort((a, b) => a.time - b.time)) {
    const parent = nearest.get(event.parent) ?? null;
    const message = messageOf({ ...event, parent });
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

function messageOf(event: ConversationEvent): Message | undefined {
  if (event.kind === 'user') {
    const { instruction: _instruction, target: _target, seen: _seen, ...message } = event;
    return message;
  }
  if (event.kind !== 'assistant' || !event.text || event.parent === null) return undefined;
  const { toolCalls: _toolCalls, replay: _replay, ...reply } = event;
  return reply;
}

export interface NewFile {
  record: Omit<RescuedFile, 'hash'>;
  /** The user wrote in it, and not only an agent or a script. */
  byUser: boolean;
  read(): Promise<string | Bytes>;
}

/** The files that were made or changed here, each as this device left it. */
export async function newFiles(store: Store, workspace: string, seen?: Seen): Promise<NewFile[]> {
  const change = await changed(store, workspaceDoc(workspace), seen);
  const canvases = new Map<string, Y.Doc>();
  for (const id of await store.db.docs.where('id').startsWith(canvasDoc(workspace, '')).primaryKeys()) {
    const canvas = await changed(store, id, seen);
    if (canvas) canvases.set(id, canvas.doc);
  }
  if (!change && canvases.size === 0) return [];
  const doc = change?.doc ?? documentFrom((await readDocument(store, workspaceDoc(workspace))).updates);
  if (!doc) return [];

  const table = new FileTable(doc);
  const written = new Set(['history', 'revisions'].flatMap((map) => change?.newKeys(map) ?? []));
  const newFile = ({ revision: _revision, ...record }: WorkspaceFile): NewFile[] => {
    const { id } = record;
    const history = table.index.value.revisions.get(id) ?? [];
    const own = history.filter((revision) => written.has(revision.id));
    const started = table.canvases.get(id)?.revision ?? '';
    const canvas = canvases.get(canvasDoc(workspace, started));
    // A revision of the present canvas may only gather what another device typed.
    const last = own.findLast((revision) => revision.canvas !== started);
    const author = table.restored.get(id) ? 'import' : (lastUntrustedRevision(history)?.author ?? 'user');
    const byUser = own.some((revision) => revision.author === 'user') || !!table.typed.get(id);
    if (canvas && !(last?.binary && last === own.at(-1)))
      return [
        {
          record: { ...record, author },
          byUser,
          read: () => Promise.resolve(new Canvas(started, canvas).content),
        },
      ];
    if (!last) return [];
    const read = (): Promise<string | Bytes> =>
      last.binary ? store.blobs.get(last.hash) : revisionText(store.blobs, table, last);
    return [{ record: { ...record, author, binary: last.binary }, byUser, read }];
  };
  return [...table.index.value.byPath.values()].flatMap(newFile);
}
