/**
 * Applies another device's pruning as it arrives. Revisions made here in the meantime still contain the text that the
 * pruning was meant to remove. Their changes are kept and the rest is dropped, which is only possible while this device
 * still has the pruned revisions.
 */
import type * as Y from 'yjs';
import type { Revision } from '$lib/domain/files';
import { commentKey, commentMap, pruneQuotes, quotesIn } from '$lib/store/documents/comments';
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
  let changed = deleteResurrected(pending);
  const typed = before.typed.value.filter(({ id }) => merged.typed.get(id));
  for (const { id: file } of [...typed, ...erasedInUse(before, merged)]) await storeCanvas(pending, file);
  const kept = new Map(
    merged.revisions.value
      .filter(({ id }) => prunings.kept.has(id) && !known.kept.has(id))
      .map((revision) => [revision.file, revision]),
  );
  for (const revision of kept.values()) {
    if (deleteDuplicates(pending, revision)) changed = true;
    if (await pruneUnseenQuotes(pending, revision)) changed = true;
  }
  for (const file of [...before.index.value.byId.values()]) {
    await transaction.keepAlive();
    const one = kept.has(file.id) ? await mergeKeptRevisions(pending, file.id) : undefined;
    if ((await rebase(pending, file, one ?? kept.get(file.id))) || one) changed = true;
  }
  if (changed) prunings.add();
}

/** Deletes revisions that had been pruned here, and came back because the arriving pruning kept and rewrote them. */
function deleteResurrected({ merged, before, prunings }: PendingMerge): boolean {
  const pruned = prunedRevisions(before);
  const kept = merged.revisions.value.filter(({ id }) => prunings.kept.has(id));
  const back = kept.filter(
    ({ id, file }) =>
      pruned.has(id) && kept.some((other) => other.file === file && before.revisions.get(other.id)),
  );
  for (const { id } of back) merged.revisions.delete(id);
  return back.length > 0;
}

/**
 * When two devices make the same revision, a pruning deletes only one's entry. This deletes the other entry, which
 * holds no new work, since its text is in the canvas.
 */
function deleteDuplicates({ merged, prunings }: PendingMerge, kept: Revision): boolean {
  const canvas = prunings.kept.get(kept.id)?.canvas?.revision;
  const duplicates = merged.revisions.value.filter(
    (each) =>
      each.number < kept.number &&
      (each.id === kept.parent || (canvas !== undefined && each.canvas === canvas)) &&
      !prunings.kept.has(each.id) &&
      hasDuplicateEntry(merged, each.id),
  );
  for (const { id } of duplicates) merged.revisions.delete(id);
  return duplicates.length > 0;
}

/** A comment that was made here in the meantime may quote removed text. Without the kept text, no such quote stays. */
async function pruneUnseenQuotes(pending: PendingMerge, kept: Revision): Promise<boolean> {
  const { merged, before, transaction } = pending;
  const quoting = quotesIn(merged.doc, kept.file).filter((each) =>
    commentMap(before.doc).has(commentKey(each)),
  );
  if (quoting.length === 0) return false;
  const isReadable = await pending.load(merged, [kept]);
  return pruneQuotes(
    merged.doc,
    quoting,
    isReadable ? await transaction.waitFor(pending.readText(merged, kept)) : '',
  );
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

/**
 * If two devices have each pruned the same canvas, either's kept revision may hold text that the other removed. This
 * replaces both with one revision of the canvas's merged text.
 */
async function mergeKeptRevisions(pending: PendingMerge, file: string): Promise<Revision | undefined> {
  const { merged, prunings } = pending;
  const canvas = merged.canvases.get(file);
  const all = merged.revisions.value.filter((revision) => revision.file === file);
  const candidates = all.filter(({ id }) => prunings.kept.has(id));
  const last = candidates.at(-1);
  if (!canvas || !last || candidates.length < 2) return undefined;
  if (!candidates.every((each) => [each.canvas, each.id].includes(canvas.revision))) return undefined;
  const kept = await pending.snapshot(canvas.revision, last);
  if (!kept) return undefined;
  merged.revisions.put(kept);
  // The canvas also holds what was written after them.
  preserveAuthorship(merged, [...all, kept]);
  prunings.noteKept(kept.id, canvas);
  for (const { id } of candidates) merged.revisions.delete(id);
  return merged.revisions.get(kept.id);
}
