/** Deletes revisions permanently, either by pruning a file's history or by erasing deleted files. */
import type { Revision } from '$lib/domain/files';
import type { Proposal } from '$lib/domain/proposals';
import { baseContents } from '$lib/store/documents/base-contents';
import { deleteComments, pruneQuotes, quotesIn } from '$lib/store/documents/comments';
import { canvasDoc } from '$lib/store/documents/document-ids';
import type { FileTable } from '$lib/store/documents/file-table';
import { deletePageData } from '$lib/store/documents/page-data';
import { shortHash, neededContents, Prunings } from '$lib/store/documents/prunings';
import { revisionText } from '$lib/store/revision-text';
import { releasePrunedBlobs } from '../revisions/release-blobs';
import { addProposal } from '../revisions/store-proposals';
import type { Volume } from '../revisions/volume';
import { startReview, type Review } from './review';
import { preserveAuthorship } from './untrusted-text';
import type { Workspace } from './workspace';

/** What a pruning would delete, for the user to confirm. */
export interface PruningPlan {
  old: Revision[];
  proposals: Proposal[];
}

export async function planPruning(workspace: Workspace, id: string): Promise<PruningPlan> {
  await workspace.checkpoint();
  return { old: workspace.revisions(id).slice(0, -1), proposals: workspace.proposals(id).filter(isPrunable) };
}

/** A proposal from a person or a child conversation cannot be produced again, so a pruning keeps it. */
function isPrunable({ author, source }: Proposal): boolean {
  return source ? source === 'undo' : author === 'agent' || author === 'script';
}

/**
 * Deletes a file's history: its old revisions, the text that was removed from its canvas, and its prunable proposals. A
 * proposal that is not in the plan stays. If a revision that is not in the plan would go, this deletes nothing and
 * returns false.
 */
export async function prune(workspace: Workspace, id: string, plan?: PruningPlan): Promise<boolean> {
  const proposals = plan?.proposals ?? workspace.proposals(id).filter(isPrunable);
  const planned = plan && new Set(plan.old.map((revision) => revision.id));
  const volume = workspace.volumeOf(id);
  const { table, store } = volume;
  await volume.reconcile();
  const dropped = await volume.queue.run(async () => {
    // This also stores the canvas's text, so the canvas no longer needs the content that it started from.
    await volume.snapshotCanvas(id);
    const contents = workspace.proposals(id).flatMap(({ hash, base }) => [hash, base]);
    const staying = workspace.proposals(id).filter((each) => !proposals.some(({ id }) => id === each.id));
    const reviews = await Promise.all(staying.map((proposal) => startReview(workspace, proposal)));
    const revisions = workspace.revisions(id);
    const [kept, old] = [volume.file(id).revision, revisions.slice(0, -1)];
    if (planned && !old.every((revision) => planned.has(revision.id))) return undefined;
    const text = kept.patch && (await revisionText(store.blobs, table, kept));
    const bases = kept.patch ? blobsOf(table.revisions.chain(kept)) : [];
    const canvas = table.canvases.get(id);
    const hashes = [...blobsOf(old), ...contents, ...(canvas ? [canvas.hash] : [])];

    await store.atomically(async () => {
      if (text !== undefined) await volume.putBlob(text);
      for (const each of reviews) await rebaseProposal(volume, each);
      const quotable =
        kept.binary || quotesIn(table.doc, id).length === 0 ? '' : await workspace.readText(id);
      table.doc.transact(() => {
        table.revisions.put({ ...kept, patch: undefined });
        preserveAuthorship(table, revisions);
        pruneQuotes(table.doc, quotesIn(table.doc, id), quotable);
        new Prunings(table.doc).noteKept(kept.id, canvas);
        hashes.push(...dropFromBase(table, [id], old));
        drop(table, old, proposals, hashes);
        dropMarks(table, new Set([id]));
      });
    });
    return { hashes, bases };
  });
  if (dropped) await store.showAsSaving(releasePrunedBlobs(volume, dropped.hashes, dropped.bases));
  return !!dropped;
}

/** A proposal holds the file's whole old text. This replaces it with one that makes the same changes to the present text. */
async function rebaseProposal(volume: Volume, { proposal, present, places }: Review): Promise<void> {
  const { id, file, author, source, rivals } = proposal;
  volume.table.proposals.delete(id);
  const edits = places.map(({ from, to, theirs }) => ({ from, to, text: theirs }));
  if (edits.length > 0) await addProposal(volume, present, edits, { file, author, source, rivals });
}

/** Deletes files with all of their revisions. One that is no longer marked as deleted is left alone. */
export async function eraseFiles(volume: Volume, ids: string[]): Promise<void> {
  const { table, store } = volume;
  const erased = await volume.queue.run(() => {
    const deletedIds = new Set(ids.filter((id) => table.records.get(id)?.deleted));
    if (deletedIds.size === 0) return Promise.resolve(undefined);
    const canvases = [...deletedIds].flatMap((id) => table.canvases.get(id) ?? []);
    const revisions = table.revisions.value.filter(({ file }) => deletedIds.has(file));
    const proposals = table.proposals.value.filter(({ file }) => deletedIds.has(file));
    const hashes = [...blobsOf(revisions), ...[...canvases, ...proposals].map(({ hash }) => hash)];
    table.doc.transact(() => {
      hashes.push(...dropFromBase(table, [...deletedIds], revisions));
      for (const records of [table.records, table.canvases, table.typed, table.restored])
        for (const id of deletedIds) records.delete(id);
      deleteComments(table.doc, (file) => deletedIds.has(file));
      deletePageData(table.doc, (file) => deletedIds.has(file));
      new Prunings(table.doc).noteErased(revisions.map(({ id }) => id));
      drop(table, revisions, proposals, hashes);
      dropMarks(table, deletedIds);
    });
    return Promise.resolve({
      hashes,
      documents: canvases.map(({ revision }) => canvasDoc(volume.id, revision)),
    });
  });
  if (!erased) return;
  await store.showAsSaving(releasePrunedBlobs(volume, erased.hashes));
  // When storage is full no sweep has run, so the canvas documents are deleted here.
  if (erased.documents.length > 0 && store.state.value.status === 'failed')
    await store.delete(erased.documents);
}

function blobsOf(revisions: Revision[]): string[] {
  return revisions.flatMap(({ hash, patch }) => (patch ? [] : hash));
}

/** Gives up the versions of these files that a checkout's base holds, and returns their hashes. */
function dropFromBase(table: FileTable, files: string[], revisions: Revision[]): string[] {
  const paths = new Set(files.map((id) => table.records.get(id)?.path));
  const old = new Set(revisions.map(({ hash }) => hash));
  const hashes = baseContents(table).flatMap(({ path, hash }) =>
    paths.has(path) || old.has(hash) ? hash : [],
  );
  new Prunings(table.doc).noteRemoved(hashes.map(shortHash));
  return hashes;
}

function dropMarks({ marks }: FileTable, files: Set<string>): void {
  for (const { id, file } of marks.value) if (files.has(file)) marks.delete(id);
}

function drop(table: FileTable, revisions: Revision[], proposals: Proposal[], hashes: string[]): void {
  const prunings = new Prunings(table.doc);
  for (const { id } of revisions) table.revisions.delete(id);
  for (const { id } of proposals) table.proposals.delete(id);
  prunings.add();
  const needed = neededContents(table);
  prunings.noteRemoved(hashes.filter((hash) => !needed.has(hash)).map(shortHash));
}
