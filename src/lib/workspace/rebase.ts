/**
 * Work that was done on a file before its pruning was heard of still holds what the pruning was meant to remove.
 * The device that has the pruned revisions moves that work onto the one that was kept, as the pruning arrives.
 */
import Dexie from 'dexie';
import * as Y from 'yjs';
import { isEditable, type Revision } from '$lib/domain/files';
import { sha256 } from '$lib/domain/ids';
import { encodeText } from '$lib/domain/text';
import { Blobs } from '$lib/store/blobs';
import type { Database } from '$lib/store/database';
import { canvasDoc, workspaceDoc, workspaceIdOf } from '$lib/store/document-ids';
import { FileTable } from '$lib/store/file-table';
import { prunedRevisions, Prunings, PRUNINGS } from '$lib/store/prunings';
import { revisionId } from '$lib/store/revision-list';
import { revisionText } from '$lib/store/revision-text';
import { documentFrom, storedUpdates } from '$lib/store/whole-documents';
import { smallPatch } from './add-revision';
import { headsOf } from './ancestry';
import { Canvas } from './canvas';
import { isProse, startMerge } from './merge';
import { offer } from './offers';

/** A workspace as it stands with another device's changes, and as it stood without them. */
interface Sides {
  db: Database;
  workspace: string;
  merged: FileTable;
  before: FileTable;
  /** Holds in memory the contents that are read and written, since no query can be made while texts are merged. */
  blobs: Blobs;
}

/** Call it inside the transaction that stores `doc`. `stored` is the document's log from before the changes. */
export async function rebaseOnPrunings(
  db: Database,
  id: string,
  doc: Y.Doc,
  stored: Uint8Array[],
): Promise<void> {
  const workspace = workspaceIdOf(id) ?? '';
  const old =
    id === workspaceDoc(workspace) && doc.share.has(PRUNINGS) && stored.length > 0 && documentFrom(stored);
  if (!old) return;
  const [prunings, known] = [new Prunings(doc), new Prunings(old)];
  if (prunings.count === known.count) return;

  const [merged, before] = [new FileTable(doc), new FileTable(old)];
  const sides: Sides = { db, workspace, merged, before, blobs: new Blobs(db, () => undefined) };
  let changed = pruneAgain(sides);
  for (const { id: file } of before.typed.value) await gatherTyping(sides, file, prunings);
  for (const revision of prunings.kept.keys()) {
    const kept = known.kept.has(revision) ? undefined : merged.revisions.get(revision);
    if (kept && (await rebase(sides, kept, prunings))) changed = true;
  }
  if (changed) prunings.add();
}

/** A pruning rewrites the revision that it keeps, which brings it back if it was pruned here meanwhile. */
function pruneAgain({ merged, before }: Sides): boolean {
  const back = [...prunedRevisions(before)].flatMap((id) => merged.revisions.get(id) ?? []);
  const old = back.filter(({ file, number }) =>
    merged.revisions.value.some((other) => other.file === file && other.number > number && !other.patch),
  );
  for (const { id } of old) merged.revisions.delete(id);
  return old.length > 0;
}

/** Makes a revision of the typing in a canvas that the pruning did not know of, or whose file was erased. */
async function gatherTyping(sides: Sides, file: string, prunings: Prunings): Promise<void> {
  const { db, workspace, merged, before, blobs } = sides;
  const last = before.index.value.byId.get(file)?.revision;
  const start = before.canvases.get(file)?.revision;
  if (!last || !start || !merged.typed.get(file) || merged.revisions.get(start)) return;
  if (prunings.starts.has(start) && merged.canvases.get(file)?.revision === start) return;
  const doc = documentFrom(await storedUpdates(db, canvasDoc(workspace, start)));
  const canvas = doc && new Canvas(start, doc);
  if (!canvas?.isSeeded) return;
  const bytes = encodeText(canvas.content);
  const hash = await Dexie.waitFor(sha256(bytes));
  if (hash === last.hash) return;
  await Dexie.waitFor(blobs.put(workspaceDoc(workspace), canvas.content));
  await saveContents(sides, [hash]);
  const typed = { file, number: last.number + 1, hash, size: bytes.length, parent: last.id, canvas: start };
  for (const { revisions } of [before, merged])
    revisions.put({ ...typed, id: revisionId(typed), author: 'user', time: Date.now() });
}

/** Says whether it changed anything. Work that cannot be read or merged here is left as it is. */
async function rebase(sides: Sides, kept: Revision, prunings: Prunings): Promise<boolean> {
  const { db, workspace, merged, before, blobs } = sides;
  const file = before.index.value.byId.get(kept.file);
  const late = lateRevisions(sides, kept, prunings);
  const canvas = merged.canvases.get(kept.file);
  const pruned = prunings.kept.get(kept.id)?.canvas;
  // It was opened from a text that the pruning has replaced.
  const isOutdated =
    !!canvas &&
    ![pruned?.revision, kept.canvas].includes(canvas.revision) &&
    !!before.revisions.get(canvas.revision) &&
    (!merged.revisions.get(canvas.revision) || late.has(canvas.revision));
  if (!file || (late.size === 0 && !isOutdated)) return false;

  const read = [...late.values()].flatMap(({ revision, base }) => [revision, base]);
  if (![kept, ...read].every(isEditable) || kept.patch) return false;
  const hashes = new Set(read.map((revision) => before.revisions.chain(revision)[0]?.hash ?? ''));
  for (const hash of late.size > 0 ? hashes.add(kept.hash) : []) {
    const row = await db.blobs.get(hash);
    if (!row) return false;
    blobs.unsaved.push({ doc: workspaceDoc(workspace), hash, row });
  }
  if (isOutdated && pruned) merged.canvases.put(pruned);
  else if (isOutdated) merged.canvases.delete(kept.file);
  if (late.size > 0)
    await saveContents(sides, await Dexie.waitFor(replay(sides, kept, late, isProse(file)), Infinity));
  return true;
}

/** By id and oldest first, the revisions that were made from a pruned one, each with the last such that it follows from. */
type Late = Map<string, { revision: Revision; base: Revision }>;

function lateRevisions({ merged, before }: Sides, kept: Revision, prunings: Prunings): Late {
  const late: Late = new Map();
  for (const revision of before.index.value.revisions.get(kept.file) ?? []) {
    const { id, parent = '' } = revision;
    if (!merged.revisions.get(id) || prunings.kept.has(id)) continue;
    const base =
      late.get(parent)?.base ?? (merged.revisions.get(parent) ? undefined : before.revisions.get(parent));
    if (base) late.set(id, { revision, base });
  }
  return late;
}

/** Replaces each late revision with its changes to the kept one. Gives the contents that must be stored. */
async function replay(sides: Sides, kept: Revision, late: Late, prose: boolean): Promise<string[]> {
  const { workspace, merged, before, blobs } = sides;
  const written: string[] = [];
  const putBlob = async (content: string): Promise<string> => {
    written.push(await blobs.put(workspaceDoc(workspace), content));
    return written.at(-1) as string;
  };
  const present = await blobs.storedText(kept.hash);
  const canvas = merged.canvases.get(kept.file)?.revision;
  const tips = headsOf([...late.values()].map(({ revision }) => revision));
  const moved = new Map<string | undefined, { id: string; number: number; text: string }>();
  const renamed = (id: string): string => moved.get(id)?.id ?? id;

  for (const { revision, base } of late.values()) {
    const [from, to] = [await revisionText(blobs, before, base), await revisionText(blobs, before, revision)];
    const { text, clashes } = (await startMerge(from, present, to, prose))();
    const parent = moved.get(revision.parent) ?? { ...kept, text: present };
    const bytes = encodeText(text);
    const next = { ...revision, number: parent.number + 1, hash: await sha256(bytes), size: bytes.length };
    const [id, patch] = [revisionId(next), smallPatch(parent.text, text)];
    if (!patch) await putBlob(text);
    // Yjs has merged what was written in the canvas, clashes and all.
    const isInCanvas = canvas !== undefined && revision.canvas === canvas;
    if (clashes.length > 0 && !isInCanvas && tips.includes(revision))
      await offer({ table: merged, putBlob }, text, clashes, {
        file: kept.file,
        author: revision.author,
        source: 'device',
      });
    merged.revisions.delete(revision.id);
    merged.revisions.put({
      ...next,
      id,
      patch,
      parent: parent.id,
      canvas: isInCanvas ? canvas : undefined,
      merged: revision.merged?.map(renamed),
    });
    // The offer was of the old text. The new revision is offered in its place, if it does not simply apply.
    merged.proposals.delete(revision.id);
    moved.set(revision.id, { id, number: next.number, text });
  }
  return written;
}

async function saveContents({ db, workspace, blobs }: Sides, hashes: string[]): Promise<void> {
  await db.blobs.bulkPut(blobs.unsaved.flatMap(({ hash, row }) => (row && hashes.includes(hash) ? row : [])));
  await db.blobRefs.bulkPut(hashes.map((hash) => ({ doc: workspaceDoc(workspace), hash })));
}
