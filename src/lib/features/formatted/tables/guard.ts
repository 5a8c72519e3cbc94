/** Keeps a table whole through typing, pasting and deleting, since its pipes and its ruler cannot be seen. */
import { EditorSelection, EditorState, Transaction, type TransactionSpec } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { cellSpans } from '$lib/markdown/tables';
import type { Span } from '../syntax/sections';
import { clamp, placeOf, tableAt, type Place, type Row, type Table } from './model';
import { endsTable } from './syntax';

interface Edit extends Span {
  insert: string;
}

/** What is done in place of an edit. The cursor ends up `offset` characters after where `at` was. */
interface SafeEdit {
  changes: Edit[];
  at: number;
  offset: number;
}

const escapePipes = (text: string): string =>
  text.replace(/\\.|\|/g, (match) => (match === '|' ? '\\|' : match));

function asCellText(text: string): string {
  return escapePipes(text.replace(/^\s*\n|\n\s*$/g, '').replace(/\s*\n\s*/g, '<br>'));
}

/** A row that is being typed by hand takes pipes at its end, until it has all its cells. */
function continuesRow({ table, row }: Place, { from, insert }: Edit): boolean {
  if (from < row.line.to || !row.hasFirstPipe) return false;
  if (insert.startsWith('\n')) return row.hasLastPipe && row.line.number === table.last;
  return /^(?:\||[^|\n]*)$/.test(insert) && (!row.hasLastPipe || row.cells.length < table.columns);
}

/** A pipe at the start of an empty last row means that the row is to be typed by hand. */
function startsRow({ table, row, column }: Place, { insert }: Edit): boolean {
  const isLast = row.line.number === table.last && table.last > table.ruler;
  return insert === '|' && column === 0 && isLast && row.cells.every(({ from, to }) => from === to);
}

/** Changes the text of one cell, and nothing else about its row. */
function editCell(state: EditorState, { table, row, cell, column }: Place, edit: Edit): SafeEdit {
  const { outer } = cell;
  let { from, to } = edit;
  let insert = asCellText(edit.insert);
  const [before, after] = [state.sliceDoc(outer.from, from), state.sliceDoc(to, outer.to)];
  let offset = insert.length;

  const edited = (state.sliceDoc(row.from, from) + insert + state.sliceDoc(to, row.to)).trim();
  if (cellSpans(edited, table.columns).length > row.cells.length) {
    // The edit has taken away what protected a pipe, such as its backslash.
    ({ from, to } = outer);
    offset = escapePipes(before + insert).length;
    insert = escapePipes(before + insert + after);
  }
  const text = from === outer.from && to === outer.to ? insert : before + insert + after;
  const changes = [{ from, to, insert }];
  const add = (at: number, added: string): number => changes.push({ from: at, to: at, insert: added });
  if (/(?<!\\)(?:\\\\)*\\$/.test(text)) add(outer.to, ' ');
  if (column === row.cells.length - 1 && !row.hasLastPipe && !text.trim()) add(outer.to, '|');
  if (column === 0 && !row.hasFirstPipe && (!/^\S/.test(text) || endsTable(edited))) {
    if (from > row.from) add(row.from, '|');
    else [changes[0], offset] = [{ from, to, insert: `|${insert}` }, offset + 1];
  }
  return { changes, at: from, offset };
}

/** The table with the line ends that keep it apart from its neighbours. */
function zoneOf({ doc }: EditorState, table: Table, edit: Edit): Span {
  const start = doc.line(table.header).from;
  const joinsAbove = edit.from < start && (edit.insert !== '' || doc.lineAt(edit.from).from < edit.from);
  const hasBlankLine = /^\n\n./.test(doc.sliceString(table.to, table.to + 3));
  return { from: start - Number(joinsAbove), to: table.to + (hasBlankLine ? 2 : 1) };
}

/** Empties the cells that an edit covers, and removes the body rows that it covers whole. */
function clearCells(state: EditorState, table: Table, edit: Edit): Edit[] {
  const { from, to } = edit;
  const isCovered = (row: Row): boolean =>
    row.line.number > table.ruler &&
    to >= table.lastCell(row).to &&
    (from < row.line.from || (from === row.line.from && to > row.line.to && !edit.insert));
  const changes: Edit[] = [];
  const last = table.rowAt(clamp(to, table)).line.number;
  for (let number = table.rowAt(clamp(from, table)).line.number; number <= last; number++) {
    if (number === table.ruler) continue;
    const row = table.row(number);
    if (isCovered(row)) changes.push({ from: row.line.from - 1, to: row.line.to, insert: '' });
    else
      row.cells.slice(0, table.columns).forEach((cell, column) => {
        const isFirst = number === state.doc.lineAt(from).number && cell === table.cellAt(row, from)[0];
        const part = { from: clamp(from, cell), to: clamp(to, cell), insert: isFirst ? edit.insert : '' };
        if (part.from < part.to || part.insert)
          changes.push(...editCell(state, { table, row, cell, column }, part).changes);
      });
  }
  return changes;
}

function editAcross(state: EditorState, tables: Table[], edit: Edit): SafeEdit {
  const changes: Edit[] = [];
  const outside = { ...edit };
  for (const table of tables) {
    const [first, last] = [table.row(table.header).cells[0], table.lastCell(table.row(table.last))];
    const reachesOut = edit.from <= table.from || edit.to >= table.to;
    if (edit.from <= first.from && edit.to >= last.to && reachesOut) {
      outside.from = Math.min(outside.from, table.from);
      outside.to = Math.max(outside.to, table.to);
      continue;
    }
    const zone = zoneOf(state, table, edit);
    if (edit.from <= table.to) changes.push(...clearCells(state, table, edit));
    if (edit.from < state.doc.line(table.header).from) outside.to = Math.min(outside.to, zone.from);
    else Object.assign(outside, { from: zone.to, insert: edit.from > table.to ? edit.insert : '' });
  }
  if (outside.from < outside.to || outside.insert)
    changes.push({ ...outside, to: Math.max(outside.from, outside.to) });

  const typed = changes.find(({ insert }) => insert && edit.insert);
  if (typed) return { changes, at: typed.from, offset: typed.insert.length };
  const { head, empty } = state.selection.main;
  const staysInCell = empty && !changes.length && tableAt(state, head);
  const at = staysInCell ? head : Math.min(edit.from, outside.from);
  const place = outside.from <= at && at < outside.to ? undefined : placeOf(state, at);
  return { changes, at: place && !staysInCell ? clamp(at, place.cell) : at, offset: 0 };
}

function safeEdit(state: EditorState, edit: Edit, isReplace: boolean): SafeEdit | undefined {
  const { from, to, insert } = edit;
  const line = state.doc.lineAt(from);
  const place = placeOf(state, from);
  if (place && to <= line.to) {
    const { table, row } = place;
    const { head } = state.selection.main;
    if (line.number === table.ruler && head >= line.from && head <= line.to) return undefined;
    if (from === to && continuesRow(place, edit)) return undefined;
    if (startsRow(place, edit))
      return { changes: [{ from: row.from, to: line.to, insert }], at: row.from, offset: 1 };
    const column = row.cells.findIndex(({ inner }) => from >= inner.from && to <= inner.to);
    const cell = row.cells[column];
    if (cell && line.number !== table.ruler) return editCell(state, { table, row, cell, column }, edit);
    // Find also matches the pipes and the padding, and what replaces those belongs in no cell.
    if (isReplace) return { changes: [], at: to, offset: 0 };
  }
  const above = !place && line.length === 0 && from > 0 ? tableAt(state, from - 1) : undefined;
  // Text directly under a table would be one more row.
  if (above && from === to)
    return /^[|\n]/.test(insert)
      ? undefined
      : { changes: [{ ...edit, insert: `\n${insert}` }], at: from, offset: insert.length + 1 };
  const [first, last] = [place?.table ?? above, tableAt(state, to)];
  const tables = [first, last?.from === first?.from ? undefined : last].filter((table) => !!table);
  return tables.length ? editAcross(state, tables, edit) : undefined;
}

/** Commands for lines may work on the rows of the body, but must not move or copy the header or the ruler. */
function staysInBody({ startState: state, changes }: Transaction): boolean {
  let stays = true;
  changes.iterChangedRanges((from, to) => {
    const table = tableAt(state, from) ?? tableAt(state, to);
    if (table && (from < state.doc.line(table.ruler).to || to > table.to)) stays = false;
  });
  const table = tableAt(state, state.selection.main.from);
  return stays && (!table || state.doc.lineAt(state.selection.main.from).number > table.ruler);
}

function guard(transaction: Transaction): TransactionSpec | readonly TransactionSpec[] {
  const { startState: state, docChanged, scrollIntoView } = transaction;
  const is = (event: string): boolean => transaction.isUserEvent(event);
  if (!docChanged) return transaction;
  if (['move.line', 'input.copyline', 'delete.line'].some(is))
    return staysInBody(transaction) ? transaction : [];
  if (!['input', 'delete', 'move'].some(is)) return transaction;

  const edits: SafeEdit[] = [];
  const asked: Edit[] = [];
  transaction.changes.iterChanges((from, to, _from, _to, text) => {
    const edit = { from, to, insert: text.toString() };
    asked.push(edit);
    edits.push(
      safeEdit(state, edit, is('input.replace')) ?? { changes: [edit], at: from, offset: text.length },
    );
  });
  const changes = state.changes(edits.flatMap((edit) => edit.changes));
  if (JSON.stringify(changes) === JSON.stringify(state.changes(asked))) return transaction;
  const cursors = edits.map(({ at, offset }) => EditorSelection.cursor(changes.mapPos(at, -1) + offset, -1));
  return {
    changes,
    selection: EditorSelection.create(is('input.type') ? cursors : cursors.slice(-1)),
    userEvent: transaction.annotation(Transaction.userEvent),
    scrollIntoView,
  };
}

/** An input method loses its text if that is moved, so what typing would do to the lines is done before it starts. */
function prepareComposition(_: Event, view: EditorView): void {
  const { state } = view;
  const { from, to } = state.selection.main;
  const place = placeOf(state, from);
  if (place && to > place.cell.inner.to && from < to)
    view.dispatch(state.replaceSelection(''), { userEvent: 'delete' });
  else if (!place && from === to && from > 0 && !state.doc.lineAt(from).length && tableAt(state, from - 1))
    view.dispatch(state.replaceSelection('\n'), { userEvent: 'input' });
}

export const guardTables = [
  EditorState.transactionFilter.of(guard),
  EditorView.domEventObservers({ compositionstart: prepareComposition }),
];
