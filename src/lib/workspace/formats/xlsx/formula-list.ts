import { labelled } from '../office/text/blocks';
import { shiftFormula } from './formulas';
import { rangeName } from './references';
import type { CellRange, Sheet } from './sheet-types';

/** Cells in one row or one column that all have the formula of the first, as copying adjusts it. */
interface Fill extends CellRange {
  formula: string;
}

const MAX_LISTED = 200;

/** Lists the formulas behind the values, with one line for each that was filled down or across. */
export function writeFormulas({ rows }: Sheet): string {
  const fills: Fill[] = [];
  const latestInColumn = new Map<number, Fill>();
  for (const { index: row, cells } of rows) {
    for (const { column, formula, kind } of cells) {
      // An uncalculated cell already shows its formula.
      if (!formula || kind === 'uncalculated') continue;
      const isCopyOf = (fill: Fill): boolean =>
        shiftFormula(fill.formula, row - fill.top, column - fill.left) === formula;
      const [above, before] = [latestInColumn.get(column), fills.at(-1)];
      if (above?.bottom === row - 1 && above.right === column && isCopyOf(above)) above.bottom = row;
      else if (before?.top === row && before.right === column - 1 && isCopyOf(before)) before.right = column;
      else {
        const fill = { formula, top: row, bottom: row, left: column, right: column };
        fills.push(fill);
        latestInColumn.set(column, fill);
      }
    }
  }
  const joined = joinRows(fills);
  const lines = joined.slice(0, MAX_LISTED).map((fill) => {
    const filled = fill.top < fill.bottom || fill.left < fill.right ? ' (filled from the first cell)' : '';
    return `${rangeName(fill)}: =${fill.formula.replace(/\s*\n\s*/g, ' ')}${filled}`;
  });
  if (joined.length > MAX_LISTED) lines.push(`${joined.length - MAX_LISTED} more are not listed.`);
  return labelled('Formulas', lines.join('\n'));
}

/** Joins rows that were each filled across into the block that they form. */
function joinRows(fills: Fill[]): Fill[] {
  const blocks = new Map<number, Fill>();
  return fills.filter((fill) => {
    const block = blocks.get(fill.left);
    const joins =
      block?.bottom === fill.top - 1 &&
      block.right === fill.right &&
      shiftFormula(block.formula, fill.top - block.top, 0) === fill.formula;
    if (joins) block.bottom = fill.bottom;
    else blocks.set(fill.left, fill);
    return !joins;
  });
}
