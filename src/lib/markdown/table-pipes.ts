import { INLINE_MATH } from './math-syntax';

/** A Unicode noncharacter, so that it stands for no text and keeps every offset. */
const HIDDEN_PIPE = '\uFDD0';
const TABLE_START = /^.+\n(?=.*-)([-:| ]+)(?:\n|$)/;
const LITERAL_SPANS = new RegExp(`\`[^\`]+\`|${INLINE_MATH.source}`, 'g');
const PIPE = /(?<!\\)\|/g;

function countCells(row: string): number {
  return row.trim().slice(1, -1).split(PIPE).length;
}

/**
 * The lines that may be the table at the start of `source`. In rows with too many cells, the pipes inside
 * formulas and code are hidden from the cell splitter.
 */
export function hidePipes(source: string): string | undefined {
  const delimiter = TABLE_START.exec(source)?.[1];
  if (!delimiter) return undefined;
  const columns = countCells(delimiter);
  const end = source.indexOf('\n\n');
  return (end < 0 ? source : source.slice(0, end)).replace(/.+/g, (row) =>
    countCells(row) > columns ? row.replace(LITERAL_SPANS, (span) => span.replace(PIPE, HIDDEN_PIPE)) : row,
  );
}

export function restorePipes(text: string): string {
  return text.replaceAll(HIDDEN_PIPE, '|');
}
