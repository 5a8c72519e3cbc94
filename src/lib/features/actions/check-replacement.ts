/** Finds the signs that a model's text is something else than the whole replacement that was asked for. */
import { encodeText } from '$lib/base/text';
import type { Intent } from './intent';

/** The text that is to be replaced, and its surroundings if it is a selection. */
export interface Original {
  text: string;
  before: string;
  after: string;
  prose: boolean;
  intent: Intent;
}

/** A piece lives on in another text that has this share of its runs of three characters. */
const SURVIVING_SHARE = 0.4;
/** A text as short as this cannot be told from its replacement by what they have in common. */
const SHORT = 40;
/** An amendment may rewrite this many lines beyond recognition. */
const MAX_REWRITTEN = 2;

const FENCE = /^ {0,3}(```|~~~)/;
const ASIDE = /^(#|\/\/|\/\*|<!--|--|;|\[|\(|\.\.\.|…)/;
const ELISION =
  /^\W*(\.\.\.|…)|\b(rest|remainder) of\b|\bunchanged\b|\bas (before|above)\b|\b(remains?|stays?) the same\b|\b(existing|remaining|other) (code|text|content|lines|functions|methods|rows)\b|\bomitted\b/i;
const VERSION_LABEL =
  /^\W*(before|after|original|old|new|buggy|fixed|corrected)( (code|version|text))?(:|\W*$)/i;
const DEFINITION =
  /\b(?:def|class|function|fn|func|fun|interface|struct|enum)\s+(\w+)|\b(?!(?:if|for|while|switch|catch|function)\b)(\w+)\([^()\n]*\)\s*\{/g;

/** Lines, and the sentences within a line, with their spacing evened out. */
function piecesOf(text: string): string[] {
  return text
    .split(/\n|(?<=[.!?])[ \t]+(?=[^\p{Ll}\s])|(?<=[。！？])/u)
    .map((piece) => piece.trim().replace(/\s+/g, ' '))
    .filter(Boolean);
}

function trigramsOf(piece: string): string[] {
  const padded = ` ${piece.toLowerCase()} `;
  return Array.from({ length: padded.length - 2 }, (_, at) => padded.slice(at, at + 3));
}

/** Gives a function that takes an item out of the bag, and says whether it was there. */
function bagOf(items: string[]): (item: string) => boolean {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return (item) => {
    const count = counts.get(item) ?? 0;
    counts.set(item, count - 1);
    return count > 0;
  };
}

function without(pieces: string[], others: string[]): string[] {
  const take = bagOf(others);
  return pieces.filter((piece) => !take(piece));
}

/** The pieces that have no counterpart among the others, not even an edited one. */
function lostIn(pieces: string[], others: string[]): string[] {
  const take = bagOf(without(others, pieces).flatMap(trigramsOf));
  return without(pieces, others).filter((piece) => {
    const trigrams = trigramsOf(piece);
    return trigrams.filter(take).length < trigrams.length * SURVIVING_SHARE;
  });
}

/** Whether a good part of the first text lives on in the second. */
export function resembles(text: string, other: string): boolean {
  const trigrams = piecesOf(text).flatMap(trigramsOf);
  return trigrams.filter(bagOf(piecesOf(other).flatMap(trigramsOf))).length >= trigrams.length / 4;
}

/** How many times longer a text is than the original. Bytes keep that fair between scripts. */
export function growth(original: string, text: string): number {
  return encodeText(text.trim()).length / encodeText(original.trim()).length;
}

export function isShort(text: string): boolean {
  return text.trim().length <= SHORT && !text.trim().includes('\n');
}

export function countFences(text: string): number {
  return text.split('\n').filter((line) => FENCE.test(line)).length;
}

/** Whether the text has a new line such as `# ... rest unchanged`. */
export function hasElision(original: string, text: string): boolean {
  return without(piecesOf(text), piecesOf(original)).some(
    (piece) =>
      (ASIDE.test(piece) && ELISION.test(piece)) || /^(the )?rest\b.*\b(same|unchanged)\b/i.test(piece),
  );
}

/** Why a text cannot be trusted to replace the original, as a clause about it. Undefined if it can be. */
export function doubtAbout(text: string, original: Original): string | undefined {
  const { intent } = original;
  const [old, now] = [piecesOf(original.text), piecesOf(text)];
  const [lost, added] = [lostIn(old, now), without(now, old)];
  if (now.length === 0) return 'it is empty';
  if (lost.length > 0 && hasElision(original.text, text)) return 'it leaves a part out';
  if (showsBothVersions(old, added)) return 'it shows the old text beside the new';
  if (repeatsSurroundings(original, added, text)) return 'it includes text from around the selection';
  if (intent === 'proofread' && !isShort(original.text) && lostIn(now, old).length > 0)
    return 'it has text that is not in the original';
  return isWhole(text, original, lost) ? undefined : 'it seems to be only a part, or something else';
}

/** Whether a text stands for all of the original. `lost` are the pieces that it has no counterpart of. */
function isWhole(text: string, { text: original, intent, prose }: Original, lost: string[]): boolean {
  const [old, now] = [piecesOf(original), piecesOf(text)];
  const grown = growth(original, text);
  if (intent === 'unknown') return lost.length === 0;
  if (intent === 'change' && (prose || old.length === 1)) return true;
  if (intent === 'proofread' || intent === 'reword') {
    if (countFences(text) !== countFences(original)) return false;
    if (isShort(original) && (text.trim().includes('\n') || text.length > 3 * SHORT)) return false;
  }
  if (intent === 'reword')
    return isShort(original) || (grown >= 0.4 && grown <= 3 && countBlocks(text) >= countBlocks(original));
  if (isShort(original)) {
    const isOneWord = prose && !/\s/.test(original.trim() + text.trim());
    const related = resembles(original, text) || resembles(text, original);
    return isOneWord || (related && (intent !== 'proofread' || grown <= 2));
  }
  if (intent === 'proofread') return lost.length === 0 && grown <= 1.4;
  if (lost.length === 0) return true;
  const rewritesLittle =
    lost.length <= MAX_REWRITTEN &&
    now.length >= old.length &&
    !lost.some((piece) => piece === old[0] || piece === old.at(-1));
  return (intent === 'refactor' || rewritesLittle) && keepsOutline(original, text, lost);
}

/** A diff, or a Before and an After in one block. */
function showsBothVersions(old: string[], added: string[]): boolean {
  const lines = new Set(old);
  const removes = added.some((piece) => piece.startsWith('-') && lines.has(piece.slice(1).trim()));
  if (removes && added.some((piece) => piece.startsWith('+'))) return true;
  const labels = (pieces: string[]): number => pieces.filter((piece) => VERSION_LABEL.test(piece)).length;
  const repeated = added.filter((piece) => lines.has(piece)).length;
  return labels(added) > labels(old) + (repeated > 0 ? 0 : 1) || (repeated > 1 && repeated >= old.length / 2);
}

function repeatsSurroundings(
  { text: selected, before, after }: Original,
  added: string[],
  text: string,
): boolean {
  const neighbours = [piecesOf(before).at(-1), piecesOf(after)[0]];
  const [first = '', last = ''] = neighbours.map((piece) => (/[\p{L}\d]/u.test(piece ?? '') ? piece : ''));
  const gains = (test: (text: string) => boolean): boolean => test(text.trim()) && !test(selected.trim());
  return (
    added.some((piece) => piece === first || piece === last) ||
    (first !== '' && gains((each) => each.startsWith(first))) ||
    (last !== '' && gains((each) => each.endsWith(last)))
  );
}

/** Paragraphs, headings, list items and table rows. */
function countBlocks(text: string): number {
  return text.trim().split(/\n\s*\n|\n(?=[ \t]*(?:[-*+#|]|\d+[.)]))/).length;
}

/** Whether code still has its size, the names that it defined, and its outermost statements or others in their place. */
function keepsOutline(original: string, text: string, lost: string[]): boolean {
  const namesIn = (code: string): string[] => [...code.matchAll(DEFINITION)].map(([, a, b]) => a ?? b ?? '');
  const assigned = [...text.matchAll(/\b(\w+) ?=/g)].map(([, name]) => name);
  const defined = new Set([...namesIn(text), ...assigned]);
  const outermost = (code: string): string[] => {
    const lines = code.split('\n').filter((line) => line.trim());
    const indent = /^\s*/.exec(lines[0] ?? '')?.[0].length ?? 0;
    return lines.filter((line) => /\S/.test(line.slice(0, indent + 1))).flatMap(piecesOf);
  };
  const [old, now] = [outermost(original), outermost(text)];
  const gone = new Set(lost);
  return (
    growth(original, text) >= 0.4 &&
    resembles(original, text) &&
    namesIn(original).every((name) => defined.has(name)) &&
    old.filter((piece) => gone.has(piece)).length <= lostIn(now, old).length
  );
}
