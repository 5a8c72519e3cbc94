/**
 * A backup may come from someone else, so restoring it must not start a run, turn approvals off or make code
 * trusted.
 */
import * as Y from 'yjs';
import { newId } from '$lib/base/ids';
import { conversationIdOf, workspaceDoc } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { addStamp, itemMap, siteMap, stampMap } from '$lib/store/documents/page-data';
import type { CopyOrigin } from './redaction/document-copy';
import { mergeRedacted } from './redaction/merge-redacted';
import { APPROVAL_RESET_NOTE } from './settings-records';

/**
 * Merges one document of a backup, and adds to `notes` what the user should know. An update with a `source` is a
 * redacted copy.
 */
export function mergeUntrustedUpdate(
  id: string,
  doc: Y.Doc,
  update: Uint8Array,
  notes: Set<string>,
  source?: CopyOrigin,
): void {
  const apply = (): void => (source ? mergeRedacted(doc, update, source, notes) : Y.applyUpdate(doc, update));
  if (conversationIdOf(id) !== undefined) mergeConversation(doc, apply, notes);
  else if (id.startsWith(workspaceDoc(''))) mergePageData(doc, () => mergeWorkspace(doc, apply));
  else apply();
}

/**
 * Drops the queued requests and streaming replies that the update brings, and undoes a change to "never ask for
 * approval".
 */
function mergeConversation(doc: Y.Doc, apply: () => void, notes: Set<string>): void {
  const live = ['inbox', 'streams'].map((name) => ({
    map: doc.getMap(name),
    before: new Map(doc.getMap(name)),
  }));
  const meta = doc.getMap('meta');
  const approval = meta.get('approval');
  apply();
  for (const { map, before } of live)
    for (const [key, value] of [...map]) if (value !== before.get(key)) map.delete(key);
  if (meta.get('approval') === 'never' && approval !== 'never') {
    meta.set('approval', approval ?? 'risky');
    notes.add(APPROVAL_RESET_NOTE);
  }
}

/** Marks each file that got new revisions as restored, so that its code asks before it uses the network. */
function mergeWorkspace(doc: Y.Doc, apply: () => void): void {
  const { revisions, restored } = new FileTable(doc);
  const known = new Set(revisions.value);
  apply();
  const newest = new Map(
    revisions.value.filter((each) => !known.has(each)).map(({ id, file }) => [file, id]),
  );
  doc.transact(() => newest.forEach((revision, id) => restored.put({ id, revision })));
}

/** Gives a new stamp to each site whose data the update changes, so that its pages ask again before they use the network. */
function mergePageData(doc: Y.Doc, apply: () => void): void {
  const maps = [itemMap(doc), siteMap(doc), stampMap(doc)];
  const entries = (): Set<{ site?: unknown } | null> =>
    new Set(maps.flatMap((map): { site?: unknown }[] => [...map.values()]));
  const before = entries();
  apply();
  const after = entries();
  const changed = [...before, ...after].filter((entry) => before.has(entry) !== after.has(entry));
  doc.transact(() => {
    for (const site of new Set(changed.map((entry) => entry?.site)))
      if (typeof site === 'string') addStamp(doc, { site, stamp: newId() });
  });
}
