/** Revisions that a device or tab wrote without knowing of the file's canvas, whose text therefore lacks them. */
import type { Revision } from '$lib/domain/files';
import type { CanvasRecord, FileTable } from '$lib/store/documents/file-table';
import { Prunings } from '$lib/store/documents/prunings';
import { commonAncestor, headsOf } from './ancestry';

type Start = Pick<Revision, 'id' | 'number' | 'hash'>;

/**
 * A canvas that nobody has changed starts again from the newest stray. Otherwise each writer's last becomes a proposal.
 * Every device does the very same, so it does not matter how many do. Says whether the file was left with a proposal.
 */
export function mergeConcurrentRevisions(table: FileTable, canvas: CanvasRecord): boolean {
  const revisions = table.index.value.revisions.get(canvas.id) ?? [];
  // It may have been pruned. Its id holds its number.
  const start: Start = {
    id: canvas.revision,
    number: Number(canvas.revision.split('.')[1]),
    hash: canvas.hash,
  };
  const since = revisions.filter((revision) => revision.id !== start.id && revision.number >= start.number);
  const passed = headsOf(revisions).filter((head) => !head.canvas && head.number < start.number);
  const strays = [...passed, ...since.filter((revision) => revision.canvas !== canvas.revision)];
  const [first, newest] = [strays[0], strays.at(-1)];
  if (!first || !newest) return false;

  const untouched = strays.length === since.length && !table.typed.get(canvas.id);
  if (newest.binary && newest === revisions.at(-1)) {
    table.canvases.delete(canvas.id);
    return false;
  }
  const tips = headsOf(strays);
  if (
    untouched &&
    tips.length === 1 &&
    first.number > start.number &&
    !strays.some((stray) => stray.canvas)
  ) {
    table.canvases.put({ id: canvas.id, revision: newest.id, hash: newest.hash });
    return false;
  }
  table.doc.transact(() => {
    for (const stray of strays) table.revisions.put({ ...stray, canvas: canvas.revision });
    for (const tip of tips.filter(({ binary }) => !binary)) {
      const { id, file, time, hash, author } = tip;
      const shared =
        (tip.canvas ? undefined : commonAncestor(revisions, tip, start)) ??
        lastShared(revisions, start, first);
      const isGone = shared === start && new Prunings(table.doc).starts.has(start.id);
      const base = isGone ? nearestInCanvas(revisions, strays, tip) : shared;
      table.proposals.put({ id, file, time, hash, base: base.hash, author, source: 'device' });
    }
  });
  return true;
}

/** Stands in for a starting content that was pruned: what the stray was made from, or else the canvas's last revision. */
function nearestInCanvas(revisions: Revision[], strays: Revision[], tip: Revision): Start {
  const last = revisions.findLast((revision) => !strays.includes(revision) && !revision.binary) ?? tip;
  return commonAncestor(revisions, tip, last) ?? last;
}

/** The newest revision that both the canvas and the strays were made from. */
function lastShared(revisions: Revision[], start: Start, firstStray: Revision): Start {
  const otherStart = revisions.find(({ id }) => id === firstStray.canvas);
  const number = Math.min(start.number, firstStray.number - 1, otherStart?.number ?? Infinity);
  return (number < start.number && revisions.findLast((revision) => revision.number <= number)) || start;
}
