import { bounds, height, width, type Box } from '../base/geometry';
import { median, pairs, share, sortBy, splitWhere } from '../base/lists';
import { isProse } from './columns';
import { inlineMarkdown, unwrap } from './inline';
import { commonSize, isListMarker, isNumeric, isTableLine, linesOf, type Block, type Line } from './lines';
import type { Word } from './words';

/** The part of a page's height, at its top and at its bottom, in which a header or a footer may lie. */
const EDGE = 0.14;

/** The lines nearest to one edge of the page, if they are few and stand well apart from the others. */
function edgeLines(lines: Line[], isNearEdge: (line: Line) => boolean, bodySize: number): Line[] {
  const gaps = pairs(lines).map(([a, b]) => Math.max(b.top - a.bottom, a.top - b.bottom));
  for (const [index, line] of lines.slice(0, 3).entries()) {
    if (!isNearEdge(line) || isTableLine(line) || line.phrases.length > 3 || line.size > 1.25 * bodySize)
      break;
    // The first and last rows of a table are no further from their neighbours than the other rows are.
    const isRow = line.phrases.length > 1 && (lines[index + 1]?.phrases.length ?? 0) > 1;
    const usual = isRow ? 2 * median(gaps.slice(index + 1, index + 4)) : 0;
    if ((gaps[index] ?? 0) > Math.max(usual, (isRow ? 2.5 : 1) * bodySize)) return lines.slice(0, index + 1);
  }
  return [];
}

/** Sets apart what may be a page's header and footer. Only a comparison with other pages can tell for sure. */
export function splitEdges(words: Word[], page: Box): { top: Line[]; body: Word[]; bottom: Line[] } {
  const lines = linesOf(words);
  const size = commonSize(words);
  const edge = EDGE * height(page);
  const top = edgeLines(lines, (line) => line.bottom < page.top + edge, size);
  const rest = lines.slice(top.length);
  const isLow = (line: Line): boolean => line.top > page.bottom - (/^\d+$/.test(line.text) ? 1.5 : 1) * edge;
  const bottom = edgeLines(rest.toReversed(), isLow, size).reverse();
  return { top, bottom, body: rest.slice(0, rest.length - bottom.length).flatMap((line) => line.words) };
}

function areNotes(side: Word[], body: Word[]): boolean {
  const [notes, lines] = [linesOf(side), linesOf(body)];
  if (width(bounds(side)) > 0.4 * width(bounds(body)) || notes.some(isTableLine)) return false;
  if (share(notes, ({ text }) => isNumeric(text) || isListMarker(text)) > 0.5) return false;
  const phrases = lines.flatMap((line) => line.phrases);
  if (commonSize(side) < 0.92 * commonSize(body)) return phrases.length < 1.5 * lines.length;
  // In the size of the body, a column of a table looks much the same, but the file writes that row by row.
  const runs = splitWhere(
    sortBy(side, (word) => word.order),
    (a, b) => b.order - a.order > 1,
  );
  return runs.length === 1 && notes.length < 0.7 * lines.length && isProse(phrases);
}

/** Sets apart the notes that stand in a narrow strip to the left or right of all the other text. */
export function splitMarginNotes(words: Word[]): { body: Word[]; notes: Block[] } {
  let reach = -Infinity;
  const strips = splitWhere(
    sortBy(words, (word) => word.left),
    (before, word) => {
      reach = Math.max(reach, before.right);
      return word.left - reach > 0.7 * word.size;
    },
  );
  const margins = [strips[0] ?? [], strips.at(-1) ?? []].filter(
    (side) => strips.length > 1 && areNotes(side, strips.filter((strip) => strip !== side).flat()),
  );
  const notes = margins
    .flatMap((side) => splitWhere(linesOf(side), (a, b) => b.top - a.bottom > 0.8 * a.size))
    .map((lines) => ({ ...bounds(lines), markdown: `[Margin note: ${unwrap(lines.map(inlineMarkdown))}]` }));
  return { notes, body: strips.filter((strip) => !margins.includes(strip)).flat() };
}
