/** Compares two texts for a person to read: by words, grouped into the changes that the writer meant. */
import { splitLines } from '$lib/base/text';
import { edited, editsOf, growthOf, type Edit } from './edits';
import { changedSpan, diffWithin, diffWithTimeout, type Hunk } from './line-diff';
import { pairLines } from './pair-lines';
import { Budget, byWords, splitWords } from './words';

/** A sentence or a line counts as rewritten once this share of it has changed, in more than one place. */
const REWRITTEN = 0.45;
/** Nobody reviews more than this one by one. Further changes are joined with their neighbours. */
const MAX_CHANGES = 2000;
const PUNCTUATION = /([!-&(-+\-/:-@[-^`{-~“”«»–—…]|(?<!\d)[.,]|[.,](?!\d))/;
const SENTENCE_END = /[.!?]["'”’)*_]*\s|[\n。！？]/u;

/** The words that differ. Punctuation counts as a word, and a run of changed words is one edit. */
export function wordEdits(before: string, after: string, budget = new Budget()): Edit[] {
  const tokensOf = (text: string): string[] =>
    splitWords(text).flatMap((word) => word.split(PUNCTUATION).filter(Boolean));
  if (before === after) return [];
  const edits = byWords(before, { from: 0, to: before.length, text: after }, budget).flatMap((edit) => {
    if (edit.from === edit.to || edit.text === '') return edit;
    const [old, now] = [tokensOf(before.slice(edit.from, edit.to)), tokensOf(edit.text)];
    return editsOf(old, diffWithin(old, now, { maxEditLength: 8 }) ?? [changedSpan(old, now)], edit.from);
  });
  const phrases = joinWhere(before, edits, (gap) => /^[^\S\n]*$/.test(gap));
  return phrases.map((edit, index) => withOwnIndent(before, edit, phrases[index - 1]?.to ?? 0));
}

/** An added or removed line takes its own indentation with it, and not the equal one of the next line. */
function withOwnIndent(before: string, edit: Edit, earliest: number): Edit {
  const { from, to, text } = edit;
  const moved = from === to ? text : text === '' ? before.slice(from, to) : '';
  const indent = moved.slice(moved.lastIndexOf('\n') + 1);
  const start = from - indent.length;
  if (!/^[ \t]+$/.test(indent) || indent === moved || start < earliest) return edit;
  if (before.slice(start, from) !== indent) return edit;
  return { from: start, to: to - indent.length, text: text && indent + text.slice(0, -indent.length) };
}

/** Each change as one edit: a word, a rewritten sentence, a new paragraph or a block of code. */
export function changesBetween(before: string, after: string, prose: boolean): Edit[] {
  const lines = splitLines(before);
  const hunks = pairLines(lines, diffWithTimeout(lines, splitLines(after)), () => true, prose, new Budget());
  const budget = new Budget();
  const changes: Edit[] = [];
  let previous: { hunk: Hunk; isTweak: boolean } | undefined;

  for (const [index, { from, to, text }] of editsOf(lines, hunks).entries()) {
    const old = before.slice(from, to);
    const words = wordEdits(old, text, budget);
    if (words.length === 0) continue;
    const hunk = hunks[index] as Hunk;
    const isTweak =
      hunk.end - hunk.start === 1 && hunk.lines.length === 1 && shareOf(words, old.length) < 0.7;
    const own = (prose ? bySentence(old, words) : [joined(old, words)]).map((edit) => ({
      ...edit,
      from: edit.from + from,
      to: edit.to + from,
    }));
    // In code, adjacent lines are one change, unless each is a small edit of its own.
    if (!prose && previous?.hunk.end === hunk.start && !(previous.isTweak && isTweak))
      changes.push(joined(before, [...changes.splice(-1), ...own]));
    else for (const edit of own) changes.push(edit);
    previous = { hunk, isTweak };
  }
  const separate = joinWhere(before, changes, (gap) => gap === '');
  return atMost(
    before,
    separate.filter(({ from, to, text }) => before.slice(from, to) !== text),
  );
}

function bySentence(paragraph: string, words: Edit[]): Edit[] {
  if (shareOf(words, paragraph.length) > 0.75) return [joined(paragraph, words)];
  const sentences = groupWhere(paragraph, words, (gap) => !SENTENCE_END.test(gap));
  return sentences.flatMap((edits, index) => {
    const whole = joined(paragraph, edits);
    const head = paragraph.slice(sentences[index - 1]?.at(-1)?.to ?? 0, whole.from).split(SENTENCE_END);
    const [tail = ''] = paragraph.slice(whole.to, sentences[index + 1]?.[0]?.from).split(SENTENCE_END);
    const length = (head.at(-1) ?? '').length + whole.to - whole.from + tail.length;
    if (shareOf(edits, length) >= REWRITTEN) return whole;
    // A short word or a comma between two edits is there by chance.
    return joinWhere(paragraph, edits, (gap) => gap.trim().length <= 3 && !/\S\s+\S/.test(gap));
  });
}

/** How much of the old and the new text the edits make up, where the old has this length. */
export function shareOf(edits: Edit[], length: number): number {
  const changed = edits.reduce((sum, { from, to, text }) => sum + to - from + text.length, 0);
  return changed / edits.reduce((sum, edit) => sum + growthOf(edit), 2 * length);
}

function atMost(text: string, edits: Edit[]): Edit[] {
  const size = Math.ceil(edits.length / MAX_CHANGES);
  if (size <= 1) return edits;
  return Array.from({ length: Math.ceil(edits.length / size) }, (_, at) =>
    joined(text, edits.slice(at * size, (at + 1) * size)),
  );
}

function groupWhere(text: string, edits: Edit[], bridges: (gap: string) => boolean): Edit[][] {
  const groups: Edit[][] = [];
  for (const [index, edit] of edits.entries()) {
    const last = edits[index - 1];
    if (last && bridges(text.slice(last.to, edit.from))) groups.at(-1)?.push(edit);
    else groups.push([edit]);
  }
  return groups;
}

function joinWhere(text: string, edits: Edit[], bridges: (gap: string) => boolean): Edit[] {
  return groupWhere(text, edits, bridges).map((group) => joined(text, group));
}

function joined(text: string, edits: Edit[]): Edit {
  const [from, to] = [edits[0]?.from ?? 0, edits.at(-1)?.to ?? 0];
  return { from, to, text: edited(text, edits, from, to) };
}

/** The words that differ within each change, as edits of the whole text. */
export function wordsBetween(before: string, after: string, prose: boolean): Edit[] {
  const budget = new Budget();
  return changesBetween(before, after, prose).flatMap(({ from, to, text }) =>
    readableEdits(before.slice(from, to), text, budget).map((edit) => ({
      ...edit,
      from: edit.from + from,
      to: edit.to + from,
    })),
  );
}

/** The edits that show one change. Where little has stayed, the old text as a whole and then the new reads better. */
export function readableEdits(before: string, after: string, budget?: Budget): Edit[] {
  const words = wordEdits(before, after, budget);
  const isRewritten = words.length > 2 && shareOf(words, before.length) > 0.65;
  // The cells of a table's row stay apart.
  const isRow = before.includes('|') && !before.trimEnd().includes('\n');
  return isRewritten ? joinWhere(before, words, (gap) => !(isRow && gap.includes('|'))) : words;
}
