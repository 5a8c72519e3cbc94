import { editsOf, type Edit } from './edits';
import { changedSpan, diffWithin, type Hunk } from './line-diff';

/** Scripts that put no spaces between words, and their punctuation. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\u3001-\u303f\u30fc\uff01-\uff65`;
const PICTOGRAPH = String.raw`\p{Extended_Pictographic}`;
const EMOJI = String.raw`\p{RI}\p{RI}?|${PICTOGRAPH}(?:\p{M}|\p{Emoji_Modifier}|[\u{e0020}-\u{e007f}]|\u200d${PICTOGRAPH})*`;
const WORD = new RegExp(
  String.raw`\r?\n|[^\S\r\n]+|\r|${EMOJI}|[${UNSPACED}]\p{M}*|[^\s${UNSPACED}${PICTOGRAPH}\p{RI}]+`,
  'gu',
);
const TAKES_NO_SPACE = new RegExp(String.raw`[\s${UNSPACED}]`, 'u');

/** Words, the spaces between them and line ends. An emoji is a word, and so is each character of a script without spaces. */
export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** One text after the other, with a space if they would otherwise run together. */
export function joinWords(first: string, second: string): string {
  const seam = `${Array.from(first.slice(-2)).at(-1) ?? ' '}${Array.from(second.slice(0, 2))[0] ?? ' '}`;
  return TAKES_NO_SPACE.test(seam) || /^[.,;:!?)]/.test(second) ? first + second : `${first} ${second}`;
}

/** What one merge may spend on comparing, in steps and not in time, so that every device gets the same result. */
export class Budget {
  #left = 3_000_000;

  /** Returns false if too few steps are left. The caller then makes a coarser comparison, which is still correct. */
  spend(steps: number): boolean {
    if (steps > this.#left) return false;
    this.#left -= steps;
    return true;
  }
}

const MAX_WORDS = 3000;
const MAX_EDITS = 300;
const ANCHOR_WORDS = 8;

/** An edit of `text` as the smaller edits of the words that it changes. */
export function byWords(text: string, edit: Edit, budget: Budget): Edit[] {
  if (edit.from === edit.to || edit.text === '') return [edit];
  const before = splitWords(text.slice(edit.from, edit.to));
  return editsOf(before, slideRight(before, diffWords(before, splitWords(edit.text), budget)), edit.from);
}

function diffWords(before: string[], after: string[], budget: Budget): Hunk[] {
  const span = changedSpan(before, after);
  const [old, now] = [before.slice(span.start, span.end), span.lines];
  const size = old.length + now.length;
  if (size === 0) return [];
  if (old.length === 0 || now.length === 0 || !budget.spend(size)) return [span];
  const direct = size <= MAX_WORDS ? diffWithin(old, now, { maxEditLength: MAX_EDITS }) : undefined;
  if (size <= MAX_WORDS) {
    const edits = direct?.reduce((sum, { start, end, lines }) => sum + end - start + lines.length, 0);
    if (!budget.spend((edits ?? MAX_EDITS) ** 2) && !direct) return [span];
  }
  const hunks = direct ?? diffHalves(old, now, budget);
  return hunks ? shifted(hunks, span.start) : [span];
}

/** Cuts a long comparison in two, at a run of words that each side has just once. */
function diffHalves(before: string[], after: string[], budget: Budget): Hunk[] | undefined {
  for (const share of [0.5, 0.4, 0.6, 0.25, 0.75]) {
    const cut = Math.floor(before.length * share);
    const anchor = before.slice(cut, cut + ANCHOR_WORDS);
    const match = onlyPlaceOf(anchor, after);
    if (cut === 0 || match === undefined || onlyPlaceOf(anchor, before) === undefined) continue;
    return [
      ...diffWords(before.slice(0, cut), after.slice(0, match), budget),
      ...shifted(diffWords(before.slice(cut), after.slice(match), budget), cut),
    ];
  }
  return undefined;
}

function onlyPlaceOf(run: string[], words: string[]): number | undefined {
  const startsAt = (_: string, at: number): boolean => run.every((word, index) => words[at + index] === word);
  const first = words.findIndex(startsAt);
  return first >= 0 && first === words.findLastIndex(startsAt) ? first : undefined;
}

function shifted(hunks: Hunk[], by: number): Hunk[] {
  return hunks.map(({ start, end, lines }) => ({ start: start + by, end: end + by, lines }));
}

/**
 * Moves insertions and deletions as far right as they can go. Adding " big" before a space is the same as adding "big "
 * after it, and both sides must describe that as the same edit.
 */
function slideRight(words: string[], hunks: Hunk[]): Hunk[] {
  return hunks.map(({ start, end, lines }, index) => {
    if (start < end && lines.length > 0) return { start, end, lines };
    const limit = hunks[index + 1]?.start ?? words.length;
    const moved = lines.length > 0 ? [...lines] : words.slice(start, end);
    let by = 0;
    while (end + by < limit && moved[by] === words[end + by]) moved.push(words[end + by++] as string);
    return { start: start + by, end: end + by, lines: lines.length > 0 ? moved.slice(by) : [] };
  });
}

/**
 * Joins edits that belong to one rewording, where only a space or a few words happen to be unchanged between them. An
 * edit that the other side also made stays separate, since it clashes with nothing.
 */
export function byPhrases(text: string, edits: Edit[], others: Edit[] = []): Edit[] {
  const keyOf = (edit: Edit): string => `${edit.from} ${edit.to} ${edit.text}`;
  const keys = new Set(others.map(keyOf));
  const shared = new Set(edits.filter((edit) => keys.has(keyOf(edit))));
  const count = (from: number, to: number): number =>
    splitWords(text.slice(from, Math.min(to, from + 200))).length;
  const join = (list: Edit[], belong: (first: Edit, second: Edit) => boolean): Edit[] => {
    const joined: Edit[] = [];
    for (const edit of list) {
      const last = joined.at(-1);
      const inOneLine = last && !text.slice(Math.max(last.to - 1, last.from), edit.from).includes('\n');
      if (
        !inOneLine ||
        isNewLines(last) ||
        isNewLines(edit) ||
        shared.has(last) ||
        shared.has(edit) ||
        !belong(last, edit)
      )
        joined.push(edit);
      else
        joined[joined.length - 1] = {
          ...last,
          to: edit.to,
          text: last.text + text.slice(last.to, edit.from) + edit.text,
        };
    }
    return joined;
  };
  const phrases = join(edits, (first, second) => text.slice(first.to, second.from).trim() === '');
  const clauses = join(
    phrases,
    (first, second) =>
      count(first.to, second.from) <= 3 && [first, second].every(({ from, to }) => count(from, to) >= 5),
  );
  const rewrite = (first: Edit, second: Edit): boolean => rewriteOneSentence(text, first, second);
  // The second pass joins a small edit to a following large one that the first pass produced.
  return join(join(clauses, rewrite), rewrite);
}

const SENTENCE_END = /[.!?]\s|[\n。！？]/u;
const LONGEST_SENTENCE = 400;

/** Whether two edits replace most of the sentence that they are in. One without the other could turn its meaning round. */
function rewriteOneSentence(text: string, first: Edit, second: Edit): boolean {
  if (SENTENCE_END.test(text.slice(Math.max(first.to - 1, first.from), second.from))) return false;
  const head =
    text
      .slice(Math.max(0, first.to - LONGEST_SENTENCE), first.to)
      .split(SENTENCE_END)
      .at(-1) ?? '';
  const [tail = ''] = text.slice(second.from, second.from + LONGEST_SENTENCE).split(SENTENCE_END);
  const replaced =
    Math.min(head.length, first.to - first.from) + Math.min(tail.length, second.to - second.from);
  return replaced > (head.length + second.from - first.to + tail.length) / 2;
}

/** Whether the edit only inserts whole lines, or changes nothing. */
export function isNewLines({ from, to, text }: Edit): boolean {
  return from === to && (text === '' || text.endsWith('\n'));
}
