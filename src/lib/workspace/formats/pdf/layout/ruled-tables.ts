import { bounds, centreX, centreY, distance, height, holds, width, type Box } from '../base/geometry';
import { groupBy, median, pairs, share, sortBy, splitWhere } from '../base/lists';
import { inlineMarkdown, unwrap } from './inline';
import { isNumeric, linesOf, type Line } from './lines';
import { rowsOf, tableLine, type TableLine } from './table-rows';
import type { Table, Word } from './words';

export interface RuledTable extends Box, Table {
  words: Word[];
}

/** Rules this close, in points, count as one, or as touching. */
const NEAR = 3;
/** A merged cell's text is repeated in each row and column that it covers, if it is a label up to this long. */
const LABEL_LENGTH = 40;

const isHorizontal = (rule: Box): boolean => width(rule) > height(rule);
const transpose = ({ left, top, right, bottom }: Box): Box => ({
  left: top,
  top: left,
  right: bottom,
  bottom: right,
});

function joinHorizontal(rules: Box[]): Box[] {
  return splitWhere(
    sortBy(rules, (rule) => rule.top),
    (_, rule, [first = rule]) => rule.top - first.top > 1.5,
  ).flatMap((level) => {
    let reach = -Infinity;
    return splitWhere(
      sortBy(level, (rule) => rule.left),
      (before, rule) => {
        reach = Math.max(reach, before.right);
        return rule.left - reach > NEAR;
      },
    ).map(bounds);
  });
}

/** Joins the pieces of each line, since many programs draw a border cell by cell. */
export function joinRules(rules: Box[]): Box[] {
  const vertical = rules.filter((rule) => !isHorizontal(rule)).map(transpose);
  const joined = [...joinHorizontal(rules.filter(isHorizontal)), ...joinHorizontal(vertical).map(transpose)];
  return joined.filter((rule) => Math.max(width(rule), height(rule)) > NEAR);
}

/** The sets of rules that touch each other. */
function gridsOf(rules: Box[]): Box[][] {
  const rest = new Set(rules);
  const grids: Box[][] = [];
  for (const start of rest) {
    const grid = [start];
    rest.delete(start);
    for (const rule of grid)
      for (const other of rest) if (distance(rule, other) <= NEAR && rest.delete(other)) grid.push(other);
    if (grid.length >= 3) grids.push(grid);
  }
  return grids;
}

function edgesOf(places: number[]): number[] {
  return splitWhere(
    sortBy(places, (place) => place),
    (a, b) => b - a > 1.5 * NEAR,
  ).map(median);
}

/** For each place in a grid, the whole cell that covers it. Neighbours with no rule between them are one cell. */
function cellsOf(grid: Box[], xs: number[], ys: number[]): Box[][] {
  const [across, down] = [grid.filter(isHorizontal), grid.filter((rule) => !isHorizontal(rule))];
  const ruledAt = (rules: Box[], x: number, y: number): boolean =>
    rules.some((rule) => distance(rule, { left: x, right: x, top: y, bottom: y }) <= 1.5 * NEAR);
  const cells: Box[][] = [];
  for (const [top, bottom] of pairs(ys)) {
    const places = pairs(xs).map(([left, right]) => ({ left, top, right, bottom }));
    const above = cells.at(-1) ?? [];
    cells.push(
      splitWhere(places, (_, place) => ruledAt(down, place.left, centreY(place))).flatMap((run) => {
        const own = bounds(run);
        const upper = above.find((cell) => cell.left === own.left && cell.right === own.right);
        const cell = upper && !ruledAt(across, centreX(own), top) ? Object.assign(upper, { bottom }) : own;
        return run.map(() => cell);
      }),
    );
  }
  return cells;
}

/** Whether the space between two horizontal rules has several rows in it, as in a bank statement. */
function hasManyRows(lines: TableLine[]): boolean {
  const entries = lines.filter(
    ({ cells }) => cells.filter(Boolean).length > 1 && cells.some((cell) => cell && isNumeric(cell.text)),
  );
  return entries.length > 1 && entries.length >= lines.length / 3;
}

function tableOf(grid: Box[], all: Word[]): RuledTable | undefined {
  const box = bounds(grid);
  const xs = edgesOf([box.left, box.right, ...grid.filter((rule) => !isHorizontal(rule)).map(centreX)]);
  const ys = edgesOf([box.top, box.bottom, ...grid.filter(isHorizontal).map(centreY)]);
  const words = all.filter((word) => holds(box, word));
  // The grid lines of a chart make many more cells than there is text for.
  if (xs.length < 3 || words.length < 3 || xs.length * ys.length > 40 * words.length) return undefined;

  const cells = cellsOf(grid, xs, ys);
  const indexIn = (edges: number[], place: number): number =>
    Math.max(
      0,
      edges.slice(0, -1).findLastIndex((edge) => edge <= place),
    );
  const columnOf = (word: Word): number => indexIn(xs, centreX(word));
  const byRow = groupBy(words, (word) => indexIn(ys, centreY(word)));
  const byCell = groupBy(words, (word) => cells[indexIn(ys, centreY(word))]?.[columnOf(word)]);
  const linesIn = new Map([...byCell].map(([cell, words]) => [cell, linesOf(words)]));
  // Where many cells hold columns of their own, the rules are only a frame, and the gaps tell the columns.
  const hasColumns = ({ phrases }: Line): boolean =>
    phrases.filter(({ text }) => text.length > 2 && !/^\p{Ll}/u.test(text)).length > 1;
  if (share([...linesIn.values()].flat(), hasColumns) > 0.3) return undefined;

  const rows = cells.flatMap((row, index) => {
    const lines = linesOf(byRow.get(index) ?? []).map((line) => tableLine(line, row.length, columnOf));
    const isMerged = row.some((cell) => cell.top !== ys[index] || cell.bottom !== ys[index + 1]);
    if (!isMerged && ys.length <= 5 && hasManyRows(lines)) return rowsOf(lines, []);
    const startsHere = (cell: Box): boolean => cell.top === ys[index] && linesIn.has(cell);
    if (!row.some(startsHere)) return [];
    return [
      row.map((cell, column) => {
        const text = unwrap((linesIn.get(cell) ?? []).map(inlineMarkdown));
        const isLabel =
          text.length <= LABEL_LENGTH && !isNumeric(text) && row.some((other) => other !== cell);
        return isLabel || (startsHere(cell) && row[column - 1] !== cell) ? text : '';
      }),
    ];
  });
  const isTable = rows.length > 1 && rows.some((row) => new Set(row.filter(Boolean)).size > 1);
  const columns = pairs(xs).map(([left, right]) => ({ ...box, left, right }));
  return isTable ? { ...box, columns, rows, words } : undefined;
}

/** The tables whose cells are drawn with lines. */
export function ruledTables(words: Word[], rules: Box[]): RuledTable[] {
  const rest = new Set(words);
  // A table inside another takes its words first.
  return sortBy(gridsOf(rules), (grid) => height(bounds(grid))).flatMap((grid) => {
    const table = tableOf(grid, [...rest]);
    for (const word of table?.words ?? []) rest.delete(word);
    return table ?? [];
  });
}
