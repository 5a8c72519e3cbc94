/** Revisions that a device or tab wrote without knowing of the file's canvas, whose text therefore lacks them. */
import type { Revision } from '$lib/domain/files';
import type { CanvasRecord, FileTable } from '$lib/store/file-table';
import { commonAncestor, headsOf } from './ancestry';

/**
 * A canvas that nobody has changed starts again from the newest stray. Otherwise each writer's last becomes a proposal.
 * Every device does the very same, so it does not matter how many do. Says whether the file was left with a proposal.
 */
export function adoptStrays(table: FileTable, canvas: CanvasRecord): boolean {
  const revisions = table.index.value.revisions.get(canvas.id) ?? [];
  const start = revisions.find(({ id }) => id === canvas.revision);
  const since = revisions.filter((revision) => revision !== start && revision.number >= (start?.number ?? 0));
  const passed = headsOf(revisions).filter((head) => !head.canvas && head.number < (start?.number ?? 0));
  const strays = [...passed, ...since.filter((revision) => revision.canvas !== canvas.revision)];
  const [first, newest] = [strays[0], strays.at(-1)];
  if (!start || !first || !newest) return false;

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
      const base =
        (tip.canvas ? undefined : commonAncestor(revisions, tip, start)) ??
        lastShared(revisions, start, first);
      table.proposals.put({ id, file, time, hash, base: base.hash, author, source: 'device' });
    }
  });
  return true;
}

/** The newest revision that both the canvas and the strays were made from. */
function lastShared(revisions: Revision[], start: Revision, firstStray: Revision): Revision {
  const otherStart = revisions.find(({ id }) => id === firstStray.canvas);
  const number = Math.min(start.number, firstStray.number - 1, otherStart?.number ?? Infinity);
  return revisions.findLast((revision) => revision.number <= number) ?? start;
}
