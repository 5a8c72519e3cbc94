import { columnIndex, columnName, MAX_COLUMNS, MAX_ROWS } from './references';

/** Text, quoted sheet names and the columns of tables, which can look like references. */
const QUOTED = /"[^"]*"|'[^']*'|\[[^[\]]*\]/;
/** A cell, whole columns or whole rows. */
const REFERENCE = /\$?[A-Z]{1,3}\$?\d{1,7}|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d{1,7}:\$?\d{1,7}/;
const TOKEN = new RegExp(
  `${QUOTED.source}|(?<![\\p{L}\\d_.$])(${REFERENCE.source})(?![\\p{L}\\d_.(![])`,
  'gu',
);

/** The formula as it reads when it is copied so many rows down and columns to the right. */
export function shiftFormula(formula: string, down: number, right: number): string {
  return formula.replace(TOKEN, (token, reference?: string) => {
    if (!reference) return token;
    return reference.replace(/\$?(?:[A-Z]+|\d+)/g, (part) => {
      if (part.startsWith('$')) return part;
      return /\d/.test(part)
        ? String(wrap(Number(part) - 1 + down, MAX_ROWS) + 1)
        : columnName(wrap(columnIndex(part) + right, MAX_COLUMNS));
    });
  });
}

/** A reference that leaves the sheet on one side comes back on the other. */
function wrap(index: number, count: number): number {
  return (index + count) % count;
}

/** The file gives newer functions a prefix that Excel does not show. */
export function withoutPrefixes(formula: string): string {
  return formula.includes('_xl') ? formula.replace(/_xl(?:fn|ws|pm)\./g, '') : formula;
}
