/** Changes to the shape of the table that has the cursor. Each leaves the text of the other cells as it is. */
import type { ChangeSpec, StateCommand } from '@codemirror/state';
import { apply, type Target } from '../commands/apply';
import { placeOf, type Alignment, type Place, type Row, type Table } from './model';

const EMPTY_CELL = '  |';

function inTable(run: (target: Target, place: Place) => boolean): StateCommand {
  return (target) => {
    const place = placeOf(target.state);
    return !!place && run(target, place);
  };
}

function allRows(table: Table): Row[] {
  return Array.from({ length: table.last - table.header + 1 }, (_, index) => table.row(table.header + index));
}

/** Makes the changes, and puts the cursor at the end of a cell of the changed table. */
function reshape(target: Target, changes: ChangeSpec, line: number, column: number): true {
  const { state } = target.state.update({ changes });
  const row = placeOf(state, state.doc.line(line).to)?.row;
  const anchor = (row?.cells[column] ?? row?.cells.at(-1))?.to;
  return apply(target, { changes, selection: anchor === undefined ? undefined : { anchor } });
}

function appendCells(row: Row, cells: string): ChangeSpec {
  return { from: row.hasLastPipe ? row.to : row.line.to, insert: (row.hasLastPipe ? '' : ' |') + cells };
}

/** Gives a short row its cells up to this column, and goes there. */
export function fillRow(target: Target, row: Row, column: number): true {
  return reshape(
    target,
    appendCells(row, EMPTY_CELL.repeat(column + 1 - row.cells.length)),
    row.line.number,
    column,
  );
}

/** Nothing can be above the header, so there the row goes below. */
export function addRow(side: 'above' | 'below', toColumn?: number): StateCommand {
  return inTable((target, { table, row, column }) => {
    const after = Math.max(table.ruler, row.line.number - Number(side === 'above'));
    const insert = `\n${table.margin}|${EMPTY_CELL.repeat(table.columns)}`;
    return reshape(target, { from: target.state.doc.line(after).to, insert }, after + 1, toColumn ?? column);
  });
}

export function addColumn(side: 'before' | 'after'): StateCommand {
  return inTable((target, { table, row: current, column }) => {
    const index = column + Number(side === 'after');
    const changes = allRows(table).map((row): ChangeSpec => {
      const added = row.line.number === table.ruler ? ' --- |' : EMPTY_CELL;
      const cell = row.cells[index];
      if (!cell) return index === row.cells.length ? appendCells(row, added) : [];
      return { from: cell.outer.from, insert: index === 0 && !row.hasFirstPipe ? `|${added} ` : added };
    });
    return reshape(target, changes, current.line.number, index);
  });
}

export const deleteTable = inTable((target, { table }) => {
  const gap = /^\n{0,2}/.exec(target.state.sliceDoc(table.to, table.to + 2))?.[0].length ?? 0;
  const to = table.to + (table.margin ? 0 : gap);
  return apply(target, { changes: { from: table.from, to }, selection: { anchor: table.from } });
});

/** When the header is deleted, the first row takes its place. */
export const deleteRow = inTable((target, { table, row, column }) => {
  const { number } = row.line;
  if (table.last === table.ruler) return deleteTable(target);
  const removal = ({ line }: Row): ChangeSpec => ({ from: line.from - 1, to: line.to });
  if (number > table.ruler) {
    const next = number < table.last ? number : number - 1;
    return reshape(target, removal(row), next === table.ruler ? table.header : next, column);
  }
  const [header, first] = [table.row(table.header), table.row(table.ruler + 1)];
  const cells = table.align.map((_, index) => {
    const cell = first.cells[index];
    return cell ? ` ${target.state.sliceDoc(cell.from, cell.to)} |` : EMPTY_CELL;
  });
  const changes = [{ from: header.from, to: header.to, insert: `|${cells.join('')}` }, removal(first)];
  return reshape(target, changes, table.header, column);
});

export const deleteColumn = inTable((target, { table, row: current, column }) => {
  if (table.columns === 1) return deleteTable(target);
  const changes = allRows(table).map(({ cells, hasFirstPipe, hasLastPipe }): ChangeSpec => {
    const outer = cells[column]?.outer;
    if (!outer) return [];
    const hasPipe = hasLastPipe || column < cells.length - 1;
    return {
      from: outer.from,
      to: outer.to + Number(hasPipe),
      insert: column === 0 && !hasFirstPipe ? '|' : '',
    };
  });
  return reshape(target, changes, current.line.number, column);
});

export function alignColumn(alignment: Alignment): StateCommand {
  return inTable((target, { table, column }) => {
    const cell = table.row(table.ruler).cells[column];
    if (!cell) return false;
    const start = alignment === 'left' || alignment === 'center' ? ':' : '-';
    const end = alignment === 'right' || alignment === 'center' ? ':' : '-';
    const insert = start + '-'.repeat(Math.max(1, cell.to - cell.from - 2)) + end;
    return apply(target, { changes: { from: cell.from, to: cell.to, insert } });
  });
}

/** Starts a paragraph above or below the table, in place of the last row if that is given. */
export function leaveTable(side: 'above' | 'below', lastRow?: Row): StateCommand {
  return inTable((target, { table }) => {
    const gap = `\n${table.margin.trimEnd()}\n${table.margin}`;
    if (side === 'above')
      return apply(target, { changes: { from: table.from, insert: gap }, selection: { anchor: table.from } });
    const from = lastRow ? lastRow.line.from - 1 : table.to;
    return apply(target, {
      changes: { from, to: table.to, insert: gap },
      selection: { anchor: from + gap.length },
    });
  });
}

export const breakLine = inTable(({ state, dispatch }) => {
  dispatch(state.update(state.replaceSelection('<br>'), { userEvent: 'input', scrollIntoView: true }));
  return true;
});
