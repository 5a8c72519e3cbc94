/* Columns of numbers that are not written as JSON writes them, such as 1.234,50 or (40.10). */

import { excerpt } from '$lib/base/text';
import { readNumber, type DecimalMark } from './cells/numbers';
import type { Row } from './table';
import type { Note } from './tree';

export const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]\d+)?$/;
/** Other whole numbers with signs or spaces in them may be phone numbers, addresses or references. */
const TYPESET_INTEGER = /^[-\u2212]?\d+([\u00A0\u202F]\d{3})*$/;
const MARKS = ['point', 'comma'] as const;
const UNUSUAL_MARK: Record<string, DecimalMark> = { ';': 'point', ',': 'comma' };

/** The literals of a column's filled cells, under each decimal mark that reads them all. */
type Readings = Partial<Record<DecimalMark, string[]>>;

function readingsOf(cells: string[]): Readings {
  const readings: Readings = { point: [], comma: [] };
  for (const cell of cells) {
    const written = cell.startsWith('+') ? undefined : readNumber(cell);
    for (const mark of MARKS) {
      const literal = written?.unit === '' ? written[mark] : undefined;
      if (literal && NUMBER.test(literal)) readings[mark]?.push(literal);
      else readings[mark] = undefined;
    }
    if (!readings.point && !readings.comma) break;
  }
  return readings;
}

const hasDecimals = (literals: string[] = []): boolean => literals.some((literal) => literal.includes('.'));

/** The mark that a column's decimals need. */
function markOf({ point, comma }: Readings): DecimalMark | undefined {
  if (point && comma) return undefined;
  if (hasDecimals(point)) return 'point';
  return hasDecimals(comma) ? 'comma' : undefined;
}

/**
 * The mark that the file's amounts need, if none need the other. Between semicolons 1.2 may number an item, and between
 * commas "1,2" may be a list, so there only a number with both signs tells.
 */
function markOfFile(
  columns: { cells: string[]; readings: Readings }[],
  separator: string,
): DecimalMark | undefined {
  const [mark, other] = MARKS.filter((each) =>
    columns.some(
      ({ cells, readings }) =>
        markOf(readings) === each &&
        (each !== UNUSUAL_MARK[separator] || cells.some((cell) => cell.includes('.') && cell.includes(','))),
    ),
  );
  return other ? undefined : mark;
}

/**
 * Rewrites the columns of numbers that can be read in one way only as plain numbers, in place. The file's other columns
 * tell what 1.500 means. It returns the columns that they leave in doubt, which must stay text.
 */
export function makeNumbersPlain(rows: Row[], names: string[], separator: string, note: Note): Set<number> {
  const columns = names.map((name, index) => {
    const filled = rows.filter(({ cells }) => cells[index]);
    const cells = filled.map((row) => row.cells[index] ?? '');
    return { name: name.trim() || `column ${index + 1}`, filled, cells, readings: readingsOf(cells) };
  });
  const mark = markOfFile(columns, separator);
  const doubtful = new Set<number>();
  for (const [index, { name, filled, cells, readings }] of columns.entries()) {
    const { point, comma } = readings;
    const mayBeLists = separator === ',' && markOf(readings) === 'comma' && mark !== 'comma';
    // Brackets around every cell may as well mark references or margins of error.
    if (mayBeLists || cells.every((cell) => /^\s*\(/.test(cell))) continue;
    const example = (at: number): string => `"${excerpt(cells[at] ?? '', 30)}" on line ${filled[at]?.line}`;
    const twofold = point && comma ? point.findIndex((literal, at) => literal !== comma[at]) : -1;
    if (twofold >= 0 && !mark) {
      // Semicolons separate the cells where a comma marks the decimals.
      if (separator !== ';' && NUMBER.test(cells[twofold] ?? '')) continue;
      doubtful.add(index);
      note(
        `"${name}" stayed text, as ${example(twofold)} may be ${point?.[twofold]} or ${comma?.[twofold]}.`,
      );
      continue;
    }
    const literals = (twofold >= 0 && mark ? readings[mark] : (point ?? comma)) ?? [];
    const changed = literals.findIndex((literal, at) => literal !== cells[at]);
    const areAmounts =
      twofold >= 0 || hasDecimals(literals) || cells.every((cell) => TYPESET_INTEGER.test(cell));
    if (changed < 0 || !areAmounts) continue;
    note(`"${name}" became plain numbers, so ${example(changed)} is ${literals[changed]}.`);
    for (const [at, row] of filled.entries()) row.cells[index] = literals[at] ?? '';
  }
  return doubtful;
}
