/** Moves the revisions that were made from a pruned one onto the one that was kept, as `git rebase` does. */
import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import type { Revision, WorkspaceFile } from '$lib/domain/files';
import { shortHash } from '$lib/store/documents/prunings';
import { revisionId } from '$lib/store/documents/revision-list';
import { isProse, startMerge } from '../merging/merge';
import { smallPatch } from '../revisions/add-revision';
import { headsOf } from '../revisions/ancestry';
import { addProposal } from '../revisions/store-proposals';
import type { PendingMerge } from './pending-merge';

interface Move {
  revision: Revision;
  /** Its nearest ancestor that is gone. */
  base: Revision;
  /** The revision that replaces `base`. */
  onto: Revision;
}

/**
 * Used when a revision that the rebase needs was never downloaded. The canvas has merged both devices' edits, so it
 * differs from `last` by exactly the other device's changes.
 */
interface MergedCanvas {
  content: string;
  last: Revision;
}

/**
 * Rebases one file, and returns whether anything changed. `kept` is the revision that the arriving pruning kept.
 * Revisions that cannot be read or merged on this device stay as they are.
 */
export async function rebase(
  pending: PendingMerge,
  file: WorkspaceFile,
  kept: Revision | undefined,
): Promise<boolean> {
  const { merged, before, prunings } = pending;
  const moves = movesOf(pending, file.id, kept);
  const canvas = merged.canvases.get(file.id);
  const pruned = kept && prunings.kept.get(kept.id)?.canvas;
  // The canvas is outdated if it started from a text that the pruning has replaced.
  const isOutdated =
    !!kept &&
    !!canvas &&
    ![pruned?.revision, kept.canvas].includes(canvas.revision) &&
    !!before.revisions.get(canvas.revision) &&
    (!merged.revisions.get(canvas.revision) || moves.some(({ revision }) => revision.id === canvas.revision));
  if (moves.length === 0 && !isOutdated) return false;
  if (moves.some(({ onto }) => moves.some(({ revision }) => revision.id === onto.id))) return false;

  const all = (part: keyof Move): Revision[] => moves.map((move) => move[part]);
  if (!(await pending.load(before, all('revision')))) return false;
  const isReadable = (await pending.load(before, all('base'))) && (await pending.load(merged, all('onto')));
  const fallback = isReadable ? undefined : await mergedCanvas(pending, moves);
  if (!isReadable && !fallback) return false;

  if (isOutdated && pruned) merged.canvases.put(pruned);
  else if (isOutdated) merged.canvases.delete(file.id);
  await pending.transaction.waitFor(replay(pending, file, moves, fallback), Infinity);
  await pending.save();
  return true;
}

/** The revisions that must move because an ancestor is gone, oldest first. */
function movesOf(pending: PendingMerge, file: string, kept: Revision | undefined): Move[] {
  const { merged, before, prunings } = pending;
  const moves = new Map<string, Move>();
  for (const revision of before.index.value.revisions.get(file) ?? []) {
    const { id, parent = '' } = revision;
    if (!merged.revisions.get(id) || prunings.kept.has(id)) continue;
    const gone = merged.revisions.get(parent) ? undefined : before.revisions.get(parent);
    const move = moves.get(parent) ?? (gone && replacementOf(pending, gone, kept));
    if (move) moves.set(id, { ...move, revision });
  }
  return [...moves.values()];
}

/** Where to move the children of a revision that was pruned, or that another device has rebased. */
function replacementOf(
  { merged, before, prunings }: PendingMerge,
  gone: Revision,
  kept: Revision | undefined,
): Omit<Move, 'revision'> | undefined {
  const successor = merged.revisions.get(prunings.successorOf(gone.id));
  if (successor && merged.revisions.chain(successor).length > 0) return { base: gone, onto: successor };
  // A second pruning can make the successor unreadable. The kept revision then lacks its changes, so they move too.
  let base: Revision | undefined = gone;
  while (successor && base && prunings.moved.has(base.id)) base = before.revisions.get(base.parent ?? '');
  return base && kept && { base, onto: kept };
}

async function mergedCanvas(pending: PendingMerge, moves: Move[]): Promise<MergedCanvas | undefined> {
  const last = moves.at(-1)?.revision;
  const start = last && pending.merged.canvases.get(last.file)?.revision;
  if (!start || moves.some(({ revision, onto }) => revision.canvas !== start || onto.canvas !== start))
    return undefined;
  const content = await pending.canvasContent(start);
  return content === undefined ? undefined : { content, last };
}

async function replay(
  pending: PendingMerge,
  file: WorkspaceFile,
  moves: Move[],
  fallback?: MergedCanvas,
): Promise<void> {
  const { merged, before, prunings } = pending;
  const canvas = merged.canvases.get(file.id)?.revision;
  const heads = headsOf(moves.map(({ revision }) => revision));
  const done = new Map<string | undefined, { id: string; number: number; text?: string }>();

  for (const { revision, base, onto } of moves) {
    const present = fallback?.content ?? (await pending.readText(merged, onto));
    const from = await pending.readText(before, fallback?.last ?? base);
    const to = await pending.readText(before, revision);
    const { text, clashes } = (await startMerge(from, present, to, isProse(file)))();
    const parent = done.get(revision.parent) ?? { ...onto, text: fallback ? undefined : present };
    const patch = parent.text === undefined ? undefined : smallPatch(parent.text, text);
    if (!patch) await pending.putBlob(text);

    // Yjs has merged what was written in the canvas, clashes and all.
    const isInCanvas = canvas !== undefined && revision.canvas === canvas;
    if (clashes.length > 0 && !isInCanvas && heads.includes(revision)) {
      const about = { file: file.id, author: revision.author, source: 'device' } as const;
      await addProposal(
        { table: merged, putBlob: (content) => pending.putBlob(content) },
        text,
        clashes,
        about,
      );
    }
    const bytes = encodeText(text);
    const next = { ...revision, number: parent.number + 1, hash: await sha256(bytes), size: bytes.length };
    // Devices that make the same move make the same revision, and no other has its id.
    const id = `${revisionId(next)}.${shortHash(await sha256(encodeText(`${revision.id} ${parent.id}`)))}`;
    merged.revisions.delete(revision.id);
    merged.revisions.put({
      ...next,
      id,
      patch,
      parent: parent.id,
      canvas: isInCanvas ? canvas : undefined,
      merged: revision.merged?.map((other) => prunings.successorOf(other)),
    });
    prunings.moved.set(revision.id, id);
    // A proposal of the old revision holds pruned text. The new revision is proposed instead, if it does not simply
    // apply.
    merged.proposals.delete(revision.id);
    done.set(revision.id, { id, number: next.number, text });
  }
}
