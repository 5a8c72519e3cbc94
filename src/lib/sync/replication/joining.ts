/**
 * A device that joins a vault may conflict with it, in its settings and in the conversations that it has deleted. Those
 * documents are held back until the user has resolved their conflicts.
 */
import type * as Y from 'yjs';
import { deleteConversations, deleteWorkspace } from '$lib/store/conversations/delete';
import { conversationRowOf } from '$lib/store/documents/conversation-row';
import { conversationIdOf, SETTINGS_DOC } from '$lib/store/documents/document-ids';
import type { Appender } from '$lib/store/merge/appender';
import { documentFrom, readDocument } from '$lib/store/read-document';
import { SHAPES } from '$lib/store/records/shapes';
import { joiningRecords } from '$lib/store/sync-ledger/documents';
import { finishJoining } from '$lib/store/sync-ledger/incoming';
import { applySide, differencesOf, type Difference } from './settings-conflicts';

/** A setting on which the devices disagree or, without `values`, something that only this device has deleted. */
export interface JoinConflict {
  key: string;
  name: string;
  values?: { ours: unknown; theirs: unknown };
  /** The two values can be merged, field by field and line by line. */
  merges?: boolean;
}

/** The user's choice by conflict key. For something that this device has deleted, `ours` deletes it everywhere. */
export type Resolutions = Partial<Record<string, 'ours' | 'theirs' | 'both'>>;

export interface JoinState {
  conflicts: JoinConflict[];
  /** The documents that are held back for those conflicts. */
  held: string[];
}

/** Releases each held document that has no unresolved conflict. Call it only after the whole bucket has been read. */
export async function resolveJoin(appender: Appender, resolutions: Resolutions = {}): Promise<JoinState> {
  const { store } = appender;
  const state: JoinState = { conflicts: [], held: [] };
  const toDelete: string[] = [];
  for (const record of await joiningRecords(store)) {
    const theirs = record.held && documentFrom([record.held]);
    const ours =
      record.id === SETTINGS_DOC && documentFrom((await readDocument(store, SETTINGS_DOC)).updates);
    const differences = ours && theirs ? differencesOf(ours, theirs) : [];
    const row = theirs && conversationRowOf(record.id, theirs);
    const conflicts = row ? [{ key: record.id, name: row.title }] : differences.flatMap(conflictOf);
    if (conflicts.some(({ key }) => !resolutions[key])) {
      state.conflicts.push(...conflicts);
      state.held.push(record.id);
      continue;
    }
    const resolve = (doc: Y.Doc): void => {
      for (const difference of differences) {
        const side = resolutions[keyOf(difference)] ?? 'theirs';
        if (side !== 'both') applySide(doc, difference, side);
      }
    };
    await finishJoining(appender, record, differences.length > 0 ? resolve : undefined);
    if (resolutions[record.id] === 'ours') toDelete.push(conversationIdOf(record.id) ?? '');
    for (const each of differences)
      if (each.map === 'projects' && !each.ours && resolutions[keyOf(each)] === 'ours')
        await deleteWorkspace(store, each.id);
  }
  if (toDelete.length > 0) await deleteConversations(store, toDelete);
  return state;
}

function keyOf({ map, id }: Difference): string {
  return `${map}/${id}`;
}

function conflictOf(difference: Difference): JoinConflict[] {
  const { map, id, name, ours, theirs } = difference;
  if (!name) return [];
  const merges = map !== 'preferences' || id in SHAPES.preferences;
  return [{ key: keyOf(difference), name, ...(ours !== undefined && { values: { ours, theirs }, merges }) }];
}
