/**
 * A concurrent revision is one that a tab or device wrote without knowing of the file's canvas. The canvas's text
 * therefore lacks its changes.
 */
import type { Revision } from '$lib/domain/files';
import type { CanvasRecord, FileTable } from '$lib/store/documents/file-table';
import { Prunings } from '$lib/store/documents/prunings';
import { commonAncestor, headsOf } from './ancestry';

type Start = Pick<Revision, 'id' | 'number' | 'hash'>;

/**
 * If nobody has changed the canvas, it starts again from the newest concurrent revision. Otherwise each writer's last
 * one becomes a proposal, and this returns true. Every device computes the same result, so several may do it.
 */
export function mergeConcurrentRevisions(table: FileTable, canvas: CanvasRecord): boolean {
  const revisions = table.index.value.revisions.get(canvas.id) ?? [];
  // The canvas's starting revision may have been pruned, so its number is read from its id.
  const start: Start = {
    id: canvas.revision,
    number: Number(canvas.revision.split('.')[1]),
    hash: canvas.hash,
  };
  const since = revisions.filter((revision) => revision.id !== start.id && revision.number >= start.number);
  const olderHeads = headsOf(revisions).filter((head) => !head.canvas && head.number < start.number);
  const concurrent = [...olderHeads, ...since.filter((revision) => revision.canvas !== canvas.revision)];
  const [first, newest] = [concurrent[0], concurrent.at(-1)];
  if (!first || !newest) return false;

  const untouched = concurrent.length === since.length && !table.typed.get(canvas.id);
  if (newest.binary && newest === revisions.at(-1)) {
    table.canvases.delete(canvas.id);
    return false;
  }
  const heads = headsOf(concurrent);
  if (
    untouched &&
    heads.length === 1 &&
    first.number > start.number &&
    !concurrent.some((each) => each.canvas)
  ) {
    table.canvases.put({ id: canvas.id, revision: newest.id, hash: newest.hash });
    return false;
  }
  table.doc.transact(() => {
    for (const each of concurrent) table.revisions.put({ ...each, canvas: canvas.revision });
    for (const head of heads.filter(({ binary }) => !binary)) {
      const { id, file, time, hash, author } = head;
      const shared =
        (head.canvas ? undefined : commonAncestor(revisions, head, start)) ??
        lastShared(revisions, start, first);
      const isGone = shared === start && new Prunings(table.doc).starts.has(start.id);
      const base = isGone ? nearestInCanvas(revisions, concurrent, head) : shared;
      table.proposals.put({ id, file, time, hash, base: base.hash, author, source: 'device' });
    }
  });
  return true;
}

/** The base to use when the canvas's starting content was pruned: the common ancestor, or else the canvas's last revision. */
function nearestInCanvas(revisions: Revision[], concurrent: Revision[], head: Revision): Start {
  const last = revisions.findLast((revision) => !concurrent.includes(revision) && !revision.binary) ?? head;
  return commonAncestor(revisions, head, last) ?? last;
}

/** The newest revision that both the canvas and the concurrent revisions were made from. */
function lastShared(revisions: Revision[], start: Start, firstConcurrent: Revision): Start {
  const otherStart = revisions.find(({ id }) => id === firstConcurrent.canvas);
  const number = Math.min(start.number, firstConcurrent.number - 1, otherStart?.number ?? Infinity);
  return (number < start.number && revisions.findLast((revision) => revision.number <= number)) || start;
}
