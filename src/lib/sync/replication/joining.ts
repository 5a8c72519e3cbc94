/** A joining device holds back its settings, and the conversations that it has deleted, until it is known what to do with them. */
import type * as Y from 'yjs';
import { deleteConversations, deleteWorkspace } from '$lib/store/conversations/delete';
import type { SyncedDoc } from '$lib/store/database';
import { conversationRowOf } from '$lib/store/documents/conversation-row';
import { conversationIdOf, SETTINGS_DOC } from '$lib/store/documents/document-ids';
import type { Appender } from '$lib/store/merge/appender';
import { mergeDocument } from '$lib/store/merge/merge-documents';
import { documentFrom, readDocument } from '$lib/store/read-document';
import { SHAPES } from '$lib/store/records/shapes';
import { admit } from './receive';
import { choose, differencesOf, type Difference } from './settings-conflicts';

/** A setting on which the devices disagree, or else something that only this device has deleted. */
export interface Question {
  key: string;
  name: string;
  values?: { ours: unknown; theirs: unknown };
  /** Both sides can stand, field by field and line by line. */
  merges?: boolean;
}

/** By a question's key. `ours` deletes on every device what this one has deleted. */
export type Answers = Partial<Record<string, 'ours' | 'theirs' | 'both'>>;

export interface Joining {
  questions: Question[];
  /** The documents that wait for answers. */
  held: string[];
}

/** Lets through all that raises no question or has its answers. Call it once the whole bucket has been read. */
export async function join(appender: Appender, answers: Answers = {}): Promise<Joining> {
  const { store } = appender;
  const joining: Joining = { questions: [], held: [] };
  const unwanted: string[] = [];
  for (const record of await store.db.syncedDocs.filter(({ joining }) => !!joining).toArray()) {
    const theirs = record.held && documentFrom([record.held]);
    const ours =
      record.id === SETTINGS_DOC && documentFrom((await readDocument(store, SETTINGS_DOC)).updates);
    const differences = ours && theirs ? differencesOf(ours, theirs) : [];
    const row = theirs && conversationRowOf(record.id, theirs);
    const questions = row ? [{ key: record.id, name: row.title }] : differences.flatMap(questionOf);
    if (questions.some(({ key }) => !answers[key])) {
      joining.questions.push(...questions);
      joining.held.push(record.id);
      continue;
    }
    await letThrough(appender, record, differences, answers);
    if (answers[record.id] === 'ours') unwanted.push(conversationIdOf(record.id) ?? '');
    for (const each of differences)
      if (each.map === 'projects' && !each.ours && answers[keyOf(each)] === 'ours')
        await deleteWorkspace(store, each.id);
  }
  if (unwanted.length > 0) await deleteConversations(store, unwanted);
  return joining;
}

function keyOf({ map, id }: Difference): string {
  return `${map}/${id}`;
}

function questionOf(difference: Difference): Question[] {
  const { map, id, name, ours, theirs } = difference;
  if (!name) return [];
  const merges = map !== 'preferences' || id in SHAPES.preferences;
  return [{ key: keyOf(difference), name, ...(ours !== undefined && { values: { ours, theirs }, merges }) }];
}

function letThrough(
  appender: Appender,
  { joining: _joining, held, ...record }: SyncedDoc,
  differences: Difference[],
  answers: Answers,
): Promise<void> {
  const { db } = appender.store;
  const { id, generation } = record;
  const change = (doc: Y.Doc): void => {
    for (const difference of differences) {
      const answer = answers[keyOf(difference)] ?? 'theirs';
      if (answer !== 'both') choose(doc, difference, answer);
    }
  };
  return appender.write([id], async () => {
    await db.syncedDocs.put(record);
    await admit(appender, { doc: id, generation, update: held, blobs: [] });
    if (differences.length > 0) await mergeDocument(db, { id, revive: true, change });
  });
}
