/** Finds which old line became which new one, so that a change to many lines clashes only at the line that both changed. */
import type { Hunk } from './line-diff';
import { splitWords, type Budget } from './words';

/** Two lines that share less of their words than this are paired only by their position. */
const MIN_SIMILARITY = 0.3;
const MAX_COMPARED_CHARACTERS = 20_000;
const MAX_LOOK_BACK = 6;

/** A bag of words: how often each occurs. */
type Bag = Map<string, number>;

const hasWords = (line: string): boolean => /[\p{L}\p{N}]/u.test(line);

const isOneForOne = ({ start, end, lines }: Hunk): boolean => end - start === 1 && lines.length === 1;

/** Splits each `wanted` hunk into a hunk for each changed line. A line that was split or joined stays one hunk. */
export function pairLines(
  base: string[],
  hunks: Hunk[],
  wanted: (hunk: Hunk) => boolean,
  prose: boolean,
  budget: Budget,
): Hunk[] {
  return runsOf(base, hunks).flatMap((run) => {
    const whole = joined(base, run);
    if (!wanted(whole)) return run;
    return (
      align(base, whole, prose, budget) ??
      run.flatMap((hunk) => (wanted(hunk) ? (align(base, hunk, prose, budget) ?? inOrder(base, hunk)) : hunk))
    );
  });
}

/** A line diff matches any blank line with any other, so hunks with only such lines between them are looked at together. */
function runsOf(base: string[], hunks: Hunk[]): Hunk[][] {
  const runs: Hunk[][] = [];
  for (const hunk of hunks) {
    const last = runs.at(-1)?.at(-1);
    if (last && !base.slice(last.end, hunk.start).some(hasWords)) runs.at(-1)?.push(hunk);
    else runs.push([hunk]);
  }
  return runs;
}

function joined(base: string[], run: Hunk[]): Hunk {
  const lines = run.flatMap((hunk, at) => [
    ...base.slice(run[at - 1]?.end ?? hunk.start, hunk.start),
    ...hunk.lines,
  ]);
  return { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0, lines };
}

/** Pairs the lines that are most alike, keeping their order. Undefined if that would cost too much. */
function align(base: string[], hunk: Hunk, prose: boolean, budget: Budget): Hunk[] | undefined {
  const [old, now] = [base.slice(hunk.start, hunk.end), hunk.lines];
  if (old.length * now.length <= 1) return inOrder(base, hunk);
  const characters = old.reduce((sum, line) => sum + Math.min(line.length, MAX_COMPARED_CHARACTERS), 0);
  if (!budget.spend(now.length * (old.length + characters / 16))) return undefined;
  const [oldBags, nowBags] = [old.map(bagOf), now.map(bagOf)];
  const similarity = (i: number, j: number): number => {
    const [a, b] = [oldBags[i] as Bag, nowBags[j] as Bag];
    if (old[i] === now[j]) return a.size > 0 ? 1 : MIN_SIMILARITY / 4;
    const share = (2 * sharedBy(a, b)) / (sizeOf(a) + sizeOf(b));
    return share >= MIN_SIMILARITY ? share : 0;
  };

  const width = now.length + 1;
  const best = new Float64Array((old.length + 1) * width);
  const score = (i: number, j: number): number => best[i * width + j] ?? 0;
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--)
      best[i * width + j] = Math.max(
        score(i + 1, j),
        score(i, j + 1),
        score(i + 1, j + 1) + similarity(i, j),
      );
  }

  const pieces: Hunk[] = [];
  let [i, j, doneOld, doneNow] = [0, 0, 0, 0];
  const take = (toOld: number, toNow: number): void => {
    const piece = { start: hunk.start + doneOld, end: hunk.start + toOld, lines: now.slice(doneNow, toNow) };
    for (const each of inOrder(base, piece)) pieces.push(each);
    [doneOld, doneNow] = [toOld, toNow];
  };
  while (i < old.length && j < now.length) {
    const alike = similarity(i, j);
    if (alike > 0 && score(i, j) === score(i + 1, j + 1) + alike) {
      take(i, j);
      take(++i, ++j);
    } else if (score(i, j) === score(i + 1, j + 1)) [i, j] = [i + 1, j + 1];
    else if (score(i, j) === score(i + 1, j)) i++;
    else j++;
  }
  take(old.length, now.length);
  return rejoin(base, pieces, prose);
}

/** Pairs lines by position. Spare new lines go with the last pair. */
function inOrder(base: string[], { start, end, lines }: Hunk): Hunk[] {
  if (start === end) return lines.length > 0 ? [{ start, end, lines }] : [];
  const pairs = Math.min(end - start, lines.length);
  const pieces = Array.from({ length: pairs }, (_, at) => ({
    start: start + at,
    end: start + at + 1,
    lines: lines.slice(at, at === pairs - 1 ? undefined : at + 1),
  })).filter((piece) => piece.lines.length > 1 || piece.lines[0] !== base[piece.start]);
  return [...pieces, ...deletions(base, start + pairs, end)];
}

/**
 * One hunk for each deleted line with the blank lines after it. An empty hunk is put between two, so that a line which
 * the other side adds there clashes.
 */
function deletions(base: string[], start: number, end: number): Hunk[] {
  const pieces: Hunk[] = [];
  let hasText = false;
  for (let at = start; at < end; at++) {
    const isText = base[at]?.trim() !== '';
    const last = pieces.at(-1);
    if (last && !(isText && hasText)) last.end++;
    else
      pieces.push(...(last ? [{ start: at, end: at, lines: [] }] : []), {
        start: at,
        end: at + 1,
        lines: [],
      });
    hasText ||= isText;
  }
  return pieces;
}

/** Joins neighbours when words have moved from one to the other. */
function rejoin(base: string[], pieces: Hunk[], prose: boolean): Hunk[] {
  const result: Hunk[] = [];
  const movedOf = ({ start, end, lines }: Hunk): [gone: Bag, come: Bag] => {
    const [old, now] = [bagOf(base.slice(start, end).join('')), bagOf(lines.join(''))];
    return [without(old, now), without(now, old)];
  };
  // Lines of code have many names in common by chance.
  const moved = (gone: Bag, come: Bag, reshaped: boolean): boolean => {
    const shared = sharedBy(gone, come);
    const share = shared / Math.min(sizeOf(gone), sizeOf(come));
    return prose ? share >= 0.5 : share >= 0.8 && (reshaped || shared >= 3);
  };
  const partnerOf = (piece: Hunk): number | undefined => {
    const [gone, come] = movedOf(piece);
    for (let at = result.length - 1; at >= Math.max(result.length - MAX_LOOK_BACK, 0); at--) {
      const last = result[at] as Hunk;
      if (base.slice(last.end, (result[at + 1] ?? piece).start).some(hasWords)) break;
      const [lastGone, lastCome] = movedOf(last);
      const reshaped = ![last, piece].every(isOneForOne);
      if (moved(lastGone, come, reshaped) || moved(gone, lastCome, reshaped)) return at;
    }
    return undefined;
  };
  for (let piece of pieces) {
    for (let at = partnerOf(piece); at !== undefined; at = partnerOf(piece))
      piece = joined(base, [...result.splice(at), piece]);
    result.push(piece);
  }
  return result;
}

/** How often each word occurs, whatever its case and the punctuation around it. */
function bagOf(text: string): Bag {
  const bag: Bag = new Map();
  const plain = text
    .slice(0, MAX_COMPARED_CHARACTERS)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ');
  for (const word of splitWords(plain)) if (word !== ' ') bag.set(word, (bag.get(word) ?? 0) + 1);
  return bag;
}

function sizeOf(bag: Bag): number {
  let size = 0;
  for (const count of bag.values()) size += count;
  return size;
}

function sharedBy(a: Bag, b: Bag): number {
  let shared = 0;
  for (const [word, count] of a) shared += Math.min(count, b.get(word) ?? 0);
  return shared;
}

function without(a: Bag, b: Bag): Bag {
  return new Map([...a].map(([word, count]) => [word, Math.max(count - (b.get(word) ?? 0), 0)]));
}
