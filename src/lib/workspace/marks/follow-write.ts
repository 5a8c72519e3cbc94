/** Brings a file's marks up to date with a write. Typing needs none of this, since marks hold on to characters. */
import type { Revision } from '$lib/domain/files';
import type { Blobs } from '$lib/store/blobs';
import type { Excerpt, StoredMark } from '$lib/store/documents/mark-entries';
import { growthOf, inverted, type Edit } from '../merging/edits';
import { findChanges } from '../merging/find-changes';
import { heldText, type HeldText } from './carriage-returns';
import type { Characters, Span } from './characters';
import { joinLinked } from './linked-changes';
import { originNameOf, type MarkLog, type PlacedMark } from './mark-log';

/** A file just before or just after a write. */
export interface Moment {
  revision: Revision;
  /** As the editor holds it. */
  text: string;
  characters: Characters;
  log: MarkLog;
}

export interface Write {
  before: Moment;
  after: Moment;
  prose: boolean;
  /** The file uses CRLF throughout after the write. */
  crlf: boolean;
  /** The write's own changes are to be marked. */
  marked: boolean;
  /** For an Undo, the hash of the content whose changes it takes back. */
  undoes?: string;
}

/** Marks and edits that overlap, with the range of the earlier text that they cover. */
interface Group extends Span {
  marks: PlacedMark[];
  edits: Edit[];
}

export async function followWrite(blobs: Blobs, write: Write): Promise<void> {
  const { before, after, marked, undoes } = write;
  const old = heldText(before.text, write.crlf);
  const placed = before.log
    .placedIn(before.characters)
    .map((mark) => ({ ...mark, from: old.toHeld(mark.from), to: old.toHeld(mark.to) }));
  if (placed.length === 0 && !marked) return;
  const [earlier, later] = [before.log.nameOf(before.revision), after.log.nameOf(after.revision)];
  const untouched = new Set<string>();
  const moved: StoredMark[] = [];
  const changed: (PlacedMark & { isRevised: boolean })[] = [];

  let shift = 0;
  for (const group of groupsOf(placed, await editsOf(old.text, write), old.text)) {
    const from = group.from + shift;
    for (const edit of group.edits) shift += growthOf(edit);
    const span = { from, to: group.to + shift };
    const [first] = group.marks;
    const at = after.characters.anchorOf(span);
    if (first && group.marks.length === 1 && group.edits.length === 0) {
      // A write replaces whole lines of code, and with them the characters of marks that it did not change.
      const found = before.log.canvas === after.log.canvas ? after.characters.spanOf(first.at) : undefined;
      if (found?.from !== span.from || found.to !== span.to) moved.push({ ...first, at });
      untouched.add(first.id);
    } else if (marked || (first && (group.edits.length === 0 || (undoes && !isUndone(group, write))))) {
      // A revised mark gets a new id, so that a Keep or a Revert elsewhere cannot end a change that it has not seen.
      const id = `${first ? `${originNameOf(first)}/` : ''}${later}/${changed.length}`;
      const made: Excerpt = [later, span.from, span.to];
      changed.push({ id, at, was: oldTextOf(group, earlier, old), made, ...span, isRevised: Boolean(first) });
    }
  }

  const revised = changed.filter(({ isRevised }) => isRevised);
  const cancelled = await backAtOldText(blobs, revised, after);
  after.log.add({
    marks: [...moved, ...changed.filter((mark) => !cancelled.has(mark))],
    closed: placed.flatMap(({ id }) => (untouched.has(id) ? [] : id)),
  });
}

/** The marks whose text is their old text again. Saving waits for this, so it reads only where the lengths agree. */
async function backAtOldText(
  blobs: Blobs,
  marks: PlacedMark[],
  { log, text }: Moment,
): Promise<Set<PlacedMark>> {
  const alike = marks.filter(
    ({ from, to, was }) => was.reduce((length, [, start, end]) => length + end - start, 0) === to - from,
  );
  const lists = alike.map(({ was }) => was);
  // If an old text cannot be fetched, its mark stays. An editor does not show a mark that changes nothing.
  const oldTexts = await log.read(blobs, lists).catch(() => []);
  return new Set(alike.filter(({ from, to }, index) => text.slice(from, to) === oldTexts[index]));
}

/** A diff can match two texts in several ways. An Undo is compared backwards, so that it matches as the edit did. */
async function editsOf(old: string, { after, prose, undoes }: Write): Promise<Edit[]> {
  const [from, to] = undoes ? [after.text, old] : [old, after.text];
  const edits = joinLinked(from, to, await findChanges(from, to, prose), prose);
  return undoes ? inverted(from, edits) : edits;
}

/** Whether the marks are wholly the work of the edit that is undone. What is left of them is the user's typing. */
function isUndone({ marks }: Group, { before: { log }, undoes }: Write): boolean {
  return marks.every(
    (mark) => log.originOf(mark)?.hash === undoes && log.revision(mark.made[0])?.hash === undoes,
  );
}

function groupsOf(marks: PlacedMark[], edits: Edit[], text: string): Group[] {
  const parts: Group[] = [
    ...marks.map((mark) => ({ from: mark.from, to: mark.to, marks: [mark], edits: [] })),
    ...edits.map((edit) => ({ from: edit.from, to: edit.to, marks: [], edits: [edit] })),
  ].sort((a, b) => a.from - b.from || a.to - b.to);
  const groups: Group[] = [];
  for (const part of parts) {
    let group = part;
    for (let last = groups.at(-1); last && belongTogether(last, group, text); last = groups.at(-1)) {
      groups.pop();
      last.marks.push(...group.marks);
      last.edits.push(...group.edits);
      last.to = Math.max(last.to, group.to);
      group = last;
    }
    groups.push(group);
  }
  return groups;
}

/** Of two that only touch, a removal joins the other, since it has no characters of its own to keep its place by. */
function belongTogether(first: Group, second: Group, text: string): boolean {
  if (second.from !== first.to) return second.from < first.to;
  const leavesNothing = ({ from, to, edits }: Group): boolean =>
    edits.reduce((length, edit) => length + growthOf(edit), to - from) === 0;
  if (leavesNothing(first) || leavesNothing(second)) return true;
  // Words that are added to an earlier change extend it. A further line or paragraph is a change of its own.
  const seam = (first.edits.at(-1)?.text.at(-1) ?? text[first.to - 1]) + (second.edits[0]?.text[0] ?? '');
  return first.edits.length + second.edits.length > 0 && !seam.includes('\n');
}

/** The group's range of the earlier revision, with each mark's old text in place of its new. */
function oldTextOf({ from, to, marks }: Group, revision: string, old: HeldText): Excerpt[] {
  const between = (start: number, end: number): Excerpt => [
    revision,
    old.toOriginal(start),
    old.toOriginal(end),
  ];
  const excerpts = marks.flatMap((mark, index) => [
    between(marks[index - 1]?.to ?? from, mark.from),
    ...mark.was,
  ]);
  excerpts.push(between(marks.at(-1)?.to ?? from, to));
  return excerpts.filter(([, start, end]) => start < end);
}
