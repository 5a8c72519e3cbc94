/**
 * Heuristics that detect when a model's text is not the complete replacement that was asked for, such as an excerpt, an
 * example or a diff. Texts are compared by segments, which are lines or sentences.
 */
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

/** A segment counts as kept if the other text has this share of its trigrams (runs of three characters). */
const MIN_KEPT_SHARE = 0.4;
/** A text of up to this many characters is too short to compare with its replacement by similarity. */
const MAX_SHORT_LENGTH = 40;
/** How many segments may be rewritten completely by an action that should keep every line. */
const MAX_REWRITTEN_SEGMENTS = 2;

const FENCE = /^ {0,3}(```|~~~)/;
/** The start of a comment or of a remark in brackets. */
const COMMENT_START = /^(#|\/\/|\/\*|<!--|--|;|\[|\(|\.\.\.|…)/;
/** Words that stand for text that was left out. */
const ELISION =
  /^\W*(\.\.\.|…)|\b(rest|remainder) of\b|\bunchanged\b|\bas (before|above)\b|\b(remains?|stays?) the same\b|\b(existing|remaining|other) (code|text|content|lines|functions|methods|rows)\b|\bomitted\b/i;
const VERSION_LABEL =
  /^\W*(before|after|original|old|new|buggy|fixed|corrected)( (code|version|text))?(:|\W*$)/i;
const DEFINITION =
  /\b(?:def|class|function|fn|func|fun|interface|struct|enum)\s+(\w+)|\b(?!(?:if|for|while|switch|catch|function)\b)(\w+)\([^()\n]*\)\s*\{/g;

/** Lines, and the sentences within a line, with their spacing evened out. */
function segmentsOf(text: string): string[] {
  return text
    .split(/\n|(?<=[.!?])[ \t]+(?=[^\p{Ll}\s])|(?<=[。！？])/u)
    .map((segment) => segment.trim().replace(/\s+/g, ' '))
    .filter(Boolean);
}

function trigramsOf(segment: string): string[] {
  const padded = ` ${segment.toLowerCase()} `;
  return Array.from({ length: padded.length - 2 }, (_, at) => padded.slice(at, at + 3));
}

/** Makes a multiset of the items. The function that it gives removes one item, and says whether it was there. */
function multisetRemover(items: string[]): (item: string) => boolean {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return (item) => {
    const count = counts.get(item) ?? 0;
    counts.set(item, count - 1);
    return count > 0;
  };
}

function without(segments: string[], others: string[]): string[] {
  const remove = multisetRemover(others);
  return segments.filter((segment) => !remove(segment));
}

/** The segments that have no counterpart among the others, not even an edited one. */
function unmatchedSegments(segments: string[], others: string[]): string[] {
  const remove = multisetRemover(without(others, segments).flatMap(trigramsOf));
  return without(segments, others).filter((segment) => {
    const trigrams = trigramsOf(segment);
    return trigrams.filter(remove).length < trigrams.length * MIN_KEPT_SHARE;
  });
}

/** Whether at least a quarter of the first text's trigrams are in the second. */
export function resembles(text: string, other: string): boolean {
  const trigrams = segmentsOf(text).flatMap(trigramsOf);
  return (
    trigrams.filter(multisetRemover(segmentsOf(other).flatMap(trigramsOf))).length >= trigrams.length / 4
  );
}

/** How many times as long as the original a text is. Counting bytes keeps that comparable between writing systems. */
export function lengthRatio(original: string, text: string): number {
  return encodeText(text.trim()).length / encodeText(original.trim()).length;
}

export function isShort(text: string): boolean {
  return text.trim().length <= MAX_SHORT_LENGTH && !text.trim().includes('\n');
}

export function countFences(text: string): number {
  return text.split('\n').filter((line) => FENCE.test(line)).length;
}

/** Whether the text has a new line such as `# ... rest unchanged`. */
export function hasElision(original: string, text: string): boolean {
  return without(segmentsOf(text), segmentsOf(original)).some(
    (segment) =>
      (COMMENT_START.test(segment) && ELISION.test(segment)) ||
      /^(the )?rest\b.*\b(same|unchanged)\b/i.test(segment),
  );
}

/** Why a text must not replace the original, as a clause such as "it is empty". Undefined if it may. */
export function rejectionReason(text: string, original: Original): string | undefined {
  const { intent } = original;
  const [old, now] = [segmentsOf(original.text), segmentsOf(text)];
  const [lost, added] = [unmatchedSegments(old, now), without(now, old)];
  if (now.length === 0) return 'it is empty';
  if (lost.length > 0 && hasElision(original.text, text)) return 'it leaves a part out';
  if (showsBothVersions(old, added)) return 'it shows the old text beside the new';
  if (repeatsSurroundings(original, added, text)) return 'it includes text from around the selection';
  if (intent === 'proofread' && !isShort(original.text) && unmatchedSegments(now, old).length > 0)
    return 'it has text that is not in the original';
  return isComplete(text, original, lost) ? undefined : 'it seems to be only a part, or something else';
}

/** Whether a text replaces all of the original. `lost` are the original's segments that have no counterpart in it. */
function isComplete(text: string, { text: original, intent, prose }: Original, lost: string[]): boolean {
  const [old, now] = [segmentsOf(original), segmentsOf(text)];
  const ratio = lengthRatio(original, text);
  if (intent === 'unknown') return lost.length === 0;
  if (intent === 'change' && (prose || old.length === 1)) return true;
  if (intent === 'proofread' || intent === 'reword') {
    if (countFences(text) !== countFences(original)) return false;
    if (isShort(original) && (text.trim().includes('\n') || text.length > 3 * MAX_SHORT_LENGTH)) return false;
  }
  if (intent === 'reword')
    return isShort(original) || (ratio >= 0.4 && ratio <= 3 && countBlocks(text) >= countBlocks(original));
  if (isShort(original)) {
    const isOneWord = prose && !/\s/.test(original.trim() + text.trim());
    const related = resembles(original, text) || resembles(text, original);
    return isOneWord || (related && (intent !== 'proofread' || ratio <= 2));
  }
  if (intent === 'proofread') return lost.length === 0 && ratio <= 1.4;
  if (lost.length === 0) return true;
  const rewritesLittle =
    lost.length <= MAX_REWRITTEN_SEGMENTS &&
    now.length >= old.length &&
    !lost.some((segment) => segment === old[0] || segment === old.at(-1));
  return (intent === 'refactor' || rewritesLittle) && keepsStructure(original, text, lost);
}

/** Whether the text is a diff, or has a Before and an After in one block. */
function showsBothVersions(old: string[], added: string[]): boolean {
  const lines = new Set(old);
  const removes = added.some((segment) => segment.startsWith('-') && lines.has(segment.slice(1).trim()));
  if (removes && added.some((segment) => segment.startsWith('+'))) return true;
  const labels = (segments: string[]): number =>
    segments.filter((segment) => VERSION_LABEL.test(segment)).length;
  const repeated = added.filter((segment) => lines.has(segment)).length;
  return labels(added) > labels(old) + (repeated > 0 ? 0 : 1) || (repeated > 1 && repeated >= old.length / 2);
}

/** Whether the text includes the segment just before or just after the selection. */
function repeatsSurroundings(
  { text: selected, before, after }: Original,
  added: string[],
  text: string,
): boolean {
  const neighbours = [segmentsOf(before).at(-1), segmentsOf(after)[0]];
  const [first = '', last = ''] = neighbours.map((segment) =>
    /[\p{L}\d]/u.test(segment ?? '') ? segment : '',
  );
  const gains = (test: (text: string) => boolean): boolean => test(text.trim()) && !test(selected.trim());
  return (
    added.some((segment) => segment === first || segment === last) ||
    (first !== '' && gains((each) => each.startsWith(first))) ||
    (last !== '' && gains((each) => each.endsWith(last)))
  );
}

/** Counts paragraphs, headings, list items and table rows. */
function countBlocks(text: string): number {
  return text.trim().split(/\n\s*\n|\n(?=[ \t]*(?:[-*+#|]|\d+[.)]))/).length;
}

/** Whether code has kept much of its size, every name that it defined, and its number of top-level statements. */
function keepsStructure(original: string, text: string, lost: string[]): boolean {
  const namesIn = (code: string): string[] => [...code.matchAll(DEFINITION)].map(([, a, b]) => a ?? b ?? '');
  const assigned = [...text.matchAll(/\b(\w+) ?=/g)].map(([, name]) => name);
  const defined = new Set([...namesIn(text), ...assigned]);
  const topLevel = (code: string): string[] => {
    const lines = code.split('\n').filter((line) => line.trim());
    const indent = /^\s*/.exec(lines[0] ?? '')?.[0].length ?? 0;
    return lines.filter((line) => /\S/.test(line.slice(0, indent + 1))).flatMap(segmentsOf);
  };
  const [old, now] = [topLevel(original), topLevel(text)];
  const gone = new Set(lost);
  return (
    lengthRatio(original, text) >= 0.4 &&
    resembles(original, text) &&
    namesIn(original).every((name) => defined.has(name)) &&
    old.filter((segment) => gone.has(segment)).length <= unmatchedSegments(now, old).length
  );
}
