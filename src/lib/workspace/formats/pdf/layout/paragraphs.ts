import { bounds, width, type Box } from '../base/geometry';
import { median, pairs, sortBy, splitWhere } from '../base/lists';
import { inlineMarkdown, unwrap } from './inline';
import { BULLET, isBold, isContentsEntry, isListMarker, phraseOf, type Block, type Line } from './lines';
import { isRightToLeft, UNSPACED } from './scripts';

/** Whether all the characters are equally wide, as in a listing of code. */
function isMonospaced({ words, text }: Line): boolean {
  const glyphs = words.flatMap((word) => word.glyphs);
  const pitch = width(glyphs[0] as Box);
  return (
    /^[ -~‘’]+$/.test(text) &&
    pitch > 0.49 * (words[0]?.size ?? 0) &&
    glyphs.every((glyph) => Math.abs(width(glyph) - pitch) < 0.02 * pitch)
  );
}

function markerOf({ words }: Line): string | undefined {
  const text = (isRightToLeft(words) ? words.at(-1) : words[0])?.text ?? '';
  return words.length > 1 && isListMarker(text) ? text : undefined;
}

/** Whether a line ends only because the next word did not fit. */
function wraps(line: Line, next: Line, column: Box): boolean {
  if (isListMarker(next.phrases[0]?.text ?? '') || BULLET.test(markerOf(next) ?? '')) return false;
  if (
    isContentsEntry(line.text) ||
    (markerOf(next) && (markerOf(line) || next.left < line.left - 1 || /[.:;]$/.test(line.text)))
  )
    return false;
  if (/\p{L}[-‐]$/u.test(line.text) && /^\p{Ll}/u.test(next.text)) return true;
  const rightToLeft = isRightToLeft(line.words);
  const word = rightToLeft ? next.words.at(-1) : next.words[0];
  const needed = word && !UNSPACED.test(word.text) ? width(word) : line.size;
  const room = rightToLeft ? line.left - column.left : column.right - line.right;
  const midSentence = /^[\p{Ll}\p{Lo}]/u.test(next.text) || /(?: \p{Ll}+){2}$/u.test(line.text);
  // Among short lines, such as those of an address, the longest only seems to be full.
  const isLong = width(line) > 18 * line.size || (width(line) > 6 * line.size && midSentence);
  return isLong && room < needed + line.size;
}

function lineMarkdown(line: Line): string {
  if (isRightToLeft(line.words)) return inlineMarkdown(line);
  // Two spaces stand for a wide gap, so that the numbers on either side of it are not read as one.
  const parts = splitWhere(line.phrases, (a, b) => b.left - a.right > 2 * line.size && !isListMarker(a.text));
  return parts.map((part) => inlineMarkdown(phraseOf(part.flatMap(({ words }) => words)))).join('  ');
}

function codeBlock(lines: Line[]): string {
  const { left } = bounds(lines);
  const texts = lines.map(({ words }) =>
    words.reduce((text, word) => {
      const column = Math.round((word.left - left) / (width(word) / word.glyphs.length));
      return text.padEnd(Math.max(Math.min(column, 200), text ? text.length + 1 : 0)) + word.text;
    }, ''),
  );
  return ['```', ...texts, '```'].join('\n');
}

function isCode(lines: Line[]): boolean {
  const plain = lines.every(
    ({ words, text }) =>
      !text.includes('```') &&
      words.every(({ glyphs }) => glyphs.every((glyph) => !glyph.struck && !glyph.link)),
  );
  return (
    lines.length > 1 && plain && lines.every(isMonospaced) && lines.some(({ text }) => /[a-z]{3}/i.test(text))
  );
}

function headingMarks(lines: Line[], bodySize: number): string | undefined {
  const text = lines.map((line) => line.text).join(' ');
  if (lines.length > 3 || text.length > 150 || !/\p{L}{2}/u.test(text) || /[.,;]$|(?:\. ?){5}/.test(text))
    return undefined;
  const scale = (lines[0]?.size ?? 0) / bodySize;
  if (scale > 1.14) return scale > 1.6 ? '#' : scale > 1.3 ? '##' : '###';
  return scale > 0.95 && lines.length === 1 && text.length < 70 && lines.every(isBold) ? '####' : undefined;
}

function paragraphMarkdown(
  lines: Line[],
  column: Box,
  bodySize: number,
  bulletDepth: (line: Line) => number,
): string {
  if (isCode(lines)) return codeBlock(lines);
  const marks = headingMarks(lines, bodySize);
  if (marks && !BULLET.test(markerOf(lines[0] as Line) ?? ''))
    return `${marks} ${unwrap(lines.map(lineMarkdown))}`;
  return splitWhere(lines, (line, next) => !wraps(line, next, column))
    .map((run) => {
      const text = unwrap(run.map(lineMarkdown)).replace(/^(?=#+ |>|```)/, '\\');
      if (!BULLET.test(text.charAt(0))) return text;
      return `${'  '.repeat(bulletDepth(run[0] as Line))}- ${text.slice(1).trimStart()}`;
    })
    .join('\n');
}

/** The headings, paragraphs and lists of consecutive lines in one column. */
export function paragraphsOf(lines: Line[], bodySize: number): Block[] {
  // A line or two may stick out of the column, as those with a long web address do.
  const typical = sortBy(lines, (line) => -line.right)[Math.min(2, lines.length >> 3)];
  const column = { ...bounds(lines), right: typical?.right ?? 0 };
  const pitchOf = (a: Line, b: Line): number => (b.baseline - a.baseline) / Math.max(a.size, b.size);
  const wrapped = pairs(lines).filter(([a, b]) => wraps(a, b, column) && /^[\p{Ll}\p{Lo}]/u.test(b.text));
  const pitch = Math.min(2.4, median(wrapped.map(([a, b]) => pitchOf(a, b))) || 1.35);
  const indents = [
    ...new Set(
      lines.filter(({ text }) => BULLET.test(text.charAt(0))).map(({ left }) => Math.round(left / 6)),
    ),
  ];
  const bulletDepth = (line: Line): number =>
    isRightToLeft(line.words) ? 0 : indents.filter((indent) => indent < Math.round(line.left / 6) - 1).length;

  return splitWhere(lines, (a, b) => {
    if (pitchOf(a, b) > 1.2 * pitch || Math.abs(a.size - b.size) > 0.12 * a.size) return true;
    if (wraps(a, b, column) || (isMonospaced(a) && isMonospaced(b))) return false;
    const indented = b.left - a.left > 0.8 * b.size && b.right > column.right - b.size && !markerOf(b);
    return indented || isBold(a) !== isBold(b);
  }).map((lines) => ({
    ...bounds(lines),
    markdown: paragraphMarkdown(lines, column, bodySize, bulletDepth),
  }));
}
