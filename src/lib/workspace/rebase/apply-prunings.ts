/**
 * Work that was done on a file before its pruning was heard of still holds what the pruning was meant to remove.
 * As the pruning arrives, this device keeps that work and drops the rest, while it still has the pruned revisions.
 */
import type * as Y from 'yjs';
import type { Revision } from '$lib/domain/files';
import { workspaceDoc, workspaceIdOf } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { hasDuplicateEntry, prunedRevisions, Prunings, PRUNINGS } from '$lib/store/documents/prunings';
import type { MergeTransaction } from '$lib/store/merge/merge-transaction';
import { erasedInUse } from '$lib/store/merge/orphaned-revisions';
import { documentFrom } from '$lib/store/read-document';
import { preserveAuthorship } from '../files/untrusted-text';
import { PendingMerge } from './pending-merge';
import { rebase } from './rebase';

/** Call it inside the transaction that stores `doc`. `stored` is the document's log from before the changes. */
export async function applyPrunings(
  transaction: MergeTransaction,
  id: string,
  doc: Y.Doc,
  stored: Uint8Array[],
): Promise<void> {
  const workspace = workspaceIdOf(id) ?? '';
  if (id !== workspaceDoc(workspace) || !doc.share.has(PRUNINGS) || stored.length === 0) return;
  const old = documentFrom(stored);
  const known = old && new Prunings(old);
  if (!known || known.count === new Prunings(doc).count) return;

  const pending = new PendingMerge(transaction, workspace, new FileTable(doc), new FileTable(old));
  const { merged, before, prunings } = pending;
  let changed = pruneAgain(pending);
  const typed = before.typed.value.filter(({ id }) => merged.typed.get(id));
  for (const { id: file } of [...typed, ...erasedInUse(before, merged)]) await storeCanvas(pending, file);
  const kept = new Map(
    merged.revisions.value
      .filter(({ id }) => prunings.kept.has(id) && !known.kept.has(id))
      .map((revision) => [revision.file, revision]),
  );
  for (const revision of kept.values()) if (pruneTwins(pending, revision)) changed = true;
  for (const file of [...before.index.value.byId.values()]) {
    await transaction.keepAlive();
    const one = kept.has(file.id) ? await keepOne(pending, file.id) : undefined;
    if ((await rebase(pending, file, one ?? kept.get(file.id))) || one) changed = true;
  }
  if (changed) prunings.add();
}

/** A pruning rewrites the revision that it keeps, which brings that back if a later one was kept here meanwhile. */
function pruneAgain({ merged, before, prunings }: PendingMerge): boolean {
  const pruned = prunedRevisions(before);
  const kept = merged.revisions.value.filter(({ id }) => prunings.kept.has(id));
  const back = kept.filter(
    ({ id, file }) =>
      pruned.has(id) && kept.some((other) => other.file === file && before.revisions.get(other.id)),
  );
  for (const { id } of back) merged.revisions.delete(id);
  return back.length > 0;
}

/** The pruning took the other device's entry of these revisions. They are no late work, and their text is in the canvas. */
function pruneTwins({ merged, prunings }: PendingMerge, kept: Revision): boolean {
  const canvas = prunings.kept.get(kept.id)?.canvas?.revision;
  const twins = merged.revisions.value.filter(
    (each) =>
      each.number < kept.number &&
      (each.id === kept.parent || (canvas !== undefined && each.canvas === canvas)) &&
      !prunings.kept.has(each.id) &&
      hasDuplicateEntry(merged, each.id),
  );
  for (const { id } of twins) merged.revisions.delete(id);
  return twins.length > 0;
}

/** Stores the text of a canvas that the pruning did not know of, or whose file was erased. Typing in it becomes a revision. */
async function storeCanvas(pending: PendingMerge, file: string): Promise<void> {
  const { merged, before, prunings } = pending;
  const last = before.index.value.byId.get(file)?.revision;
  const start = before.canvases.get(file)?.revision;
  if (!last || !start || merged.revisions.get(start)) return;
  if (prunings.starts.has(start) && merged.canvases.get(file)?.revision === start) return;
  const typed = await pending.snapshot(start, last);
  if (typed && typed.hash !== last.hash) for (const { revisions } of [before, merged]) revisions.put(typed);
}

/** Where two devices have each pruned a canvas, either's kept revision may hold what the other removed. Its merged text replaces both. */
async function keepOne(pending: PendingMerge, file: string): Promise<Revision | undefined> {
  const { merged, prunings } = pending;
  const canvas = merged.canvases.get(file);
  const all = merged.revisions.value.filter((revision) => revision.file === file);
  const rivals = all.filter(({ id }) => prunings.kept.has(id));
  const last = rivals.at(-1);
  if (!canvas || !last || rivals.length < 2) return undefined;
  if (!rivals.every((rival) => [rival.canvas, rival.id].includes(canvas.revision))) return undefined;
  const kept = await pending.snapshot(canvas.revision, last);
  if (!kept) return undefined;
  merged.revisions.put(kept);
  // The canvas also holds what was written after them.
  preserveAuthorship(merged, [...all, kept]);
  prunings.noteKept(kept.id, canvas);
  for (const { id } of rivals) merged.revisions.delete(id);
  return merged.revisions.get(kept.id);
}
