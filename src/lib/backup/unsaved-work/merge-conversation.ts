import type * as Y from 'yjs';
import type { ConversationMeta, InboxEntry, StreamingReply } from '$lib/domain/conversation/conversation';
import type { ConversationEvent, UserMessage } from '$lib/domain/conversation/events';
import { Conversation } from '$lib/store/documents/conversation';
import { isSame } from '$lib/store/records/versions';
import { jsonCopy } from '$lib/store/records/views';
import { mergeUntrustedUpdate } from '../merge-untrusted';
import { goalMessageIn } from '../redaction/feature-fields';
import { APPROVAL_RESET_NOTE } from '../settings-records';
import type { UnsavedDocument } from './read';

/** Fields that only track what the user was looking at. The user is not asked about a difference in these. */
const VIEW_FIELDS = ['head', 'canvas', 'readAt', 'createdAt', 'limitFrom'];

/**
 * Adds to `doc` what it lacks of a conversation, without starting a run. Returns the `meta` fields that differ
 * where it is not known which value is newer.
 */
export function mergeConversation(
  doc: Y.Doc,
  { id, doc: unsaved, update, source }: UnsavedDocument,
  notes: Set<string>,
): Partial<ConversationMeta> {
  const [here, theirs] = [Conversation.of(doc), Conversation.of(unsaved)];
  const before = here.tree.all();
  const queued = theirs.inbox.value.filter((entry) => !everHad(doc, 'inbox', entry.id));
  let differences = {};
  if (update) {
    mergeUntrustedUpdate(id, doc, update, notes, source);
  } else {
    differences = mergeMeta(here, theirs, notes);
    mergeLog(here, theirs);
  }
  // When a conversation is reopened, a half-saved reply is logged as cut off, under the same id as the whole
  // reply.
  for (const event of [...before, ...theirs.tree.all()]) keepLongerReply(here, event);
  for (const reply of theirs.streams.value) keepStreamingReply(here, reply);
  for (const entry of queued) keepQueuedMessage(here, entry);
  return differences;
}

/** Yjs keeps a tombstone for a deleted key, and has no public way to ask for it. */
export function everHad(doc: Y.Doc, map: string, key: string): boolean {
  return doc.getMap(map)._map.has(key);
}

function mergeLog(here: Conversation, theirs: Conversation): void {
  const added = theirs.tree.all().filter(({ id }) => !everHad(here.doc, 'events', id));
  // An event that was dismissed here comes back only if a new one follows from it.
  const parents = new Set(added.map(({ parent }) => parent));
  for (const { id } of added) parents.delete(id);
  const needed = [...[...parents].flatMap((parent) => theirs.tree.pathTo(parent)), ...added];
  here.insert(needed.filter(({ id }) => !here.tree.get(id)));
  for (const { id } of here.streams.value) if (theirs.tree.get(id)) here.streams.end(id);
  for (const spend of theirs.spend.value) if (!here.spend.get(spend.id)) here.spend.put(spend);
  // The tab that wrote the file had already moved these requests into the log, so they must not be sent again.
  for (const entry of here.inbox.value) {
    const text = messageIn(entry)?.text;
    if (added.some((event) => event.kind === 'user' && event.text === text)) here.inbox.delete(entry.id);
  }
}

/**
 * Merges `meta` from a format-1 file. The stored value counts as older if it was set by a tab whose events are all
 * in the file, and no event has been added since.
 */
function mergeMeta(here: Conversation, theirs: Conversation, notes: Set<string>): Partial<ConversationMeta> {
  const writerOf = (map: string, key: string): number | undefined =>
    here.doc.getMap(map)._map.get(key)?.id.client;
  const events = here.tree.all();
  // A reply that was cut off may have been ended by a later tab.
  const whole = events.filter((event) => event.kind !== 'assistant' || event.end !== 'cut');
  const writers = events.every(({ id }) => theirs.tree.get(id))
    ? [writerOf('meta', 'createdAt'), ...whole.map(({ id }) => writerOf('events', id))]
    : [];
  const own: Record<string, unknown> = { ...here.meta.value };
  const isOlder = (key: string): boolean =>
    own[key] === undefined
      ? !everHad(here.doc, 'meta', key)
      : here.doc.getMap('meta').has(key) && writers.includes(writerOf('meta', key));

  const changes: Record<string, unknown> = {};
  const differences: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(theirs.meta.value)) {
    if (isSame(value, own[key])) continue;
    if (key === 'approval' && value === 'never') {
      notes.add(APPROVAL_RESET_NOTE);
      changes[key] = own[key] ?? 'risky';
    } else if (key === 'tags' || key === 'canvases') {
      changes[key] = [...new Set([...(here.meta.value[key] ?? []), ...(value as string[])])];
    } else if (isOlder(key)) changes[key] = value;
    else if (!VIEW_FIELDS.includes(key)) differences[key] = value;
  }
  here.meta.update(changes);
  return differences;
}

function keepLongerReply(here: Conversation, event: ConversationEvent): void {
  const kept = here.tree.get(event.id);
  if (kept?.kind !== 'assistant' || event.kind !== 'assistant' || kept.end !== 'cut') return;
  if (event.end !== 'cut' || lengthOf(event) > lengthOf(kept)) here.insert([event]);
}

function lengthOf({ text, reasoning = '' }: { text: string; reasoning?: string }): number {
  return text.length + reasoning.length;
}

/** A reply that was still arriving is kept as one that was cut off. */
function keepStreamingReply(here: Conversation, reply: StreamingReply): void {
  const { id, parent, time, model, author, text, reasoning } = reply;
  const stream = here.streams.value.find((each) => each.id === id);
  if (stream) return lengthOf(reply) > lengthOf(stream) ? here.streams.write(id, reply) : undefined;
  // The reply's own id stays free, because the tab that wrote the file may still save the whole reply.
  const cutId = here.tree.get(id) ? id : `${id}-cut`;
  const cutReply = {
    kind: 'assistant',
    end: 'cut',
    model,
    author,
    text,
    reasoning: reasoning || undefined,
  } as const;
  const event = jsonCopy({ ...cutReply, id: cutId, parent, time });
  if (everHad(here.doc, 'events', cutId)) keepLongerReply(here, event);
  else if (lengthOf(reply) > 0) here.insert([event]);
}

function messageIn(entry: InboxEntry): UserMessage | undefined {
  return entry.kind === 'message' ? entry.message : goalMessageIn(entry);
}

/** Logs a queued message without asking for a reply. */
function keepQueuedMessage(here: Conversation, entry: InboxEntry): void {
  const message = messageIn(entry);
  if (!message || everHad(here.doc, 'events', entry.id)) return;
  const parent = entry.after === undefined ? (here.path.value.at(-1)?.id ?? null) : entry.after;
  here.append(parent, { ...message, kind: 'user' }, entry.id);
}
