import './tables.css';
import { EditorState, Prec, type Extension } from '@codemirror/state';
import { EditorView, keymap, type KeyBinding } from '@codemirror/view';
import { breakLine } from '../../tables/commands';
import { keepCursorInCells, moveByCell, moveByLine, moveDownOrAdd, moveToEdge } from '../../tables/cursor';
import { guardTables } from '../../tables/guard';
import { tableAt } from '../../tables/model';
import { tableLayout } from './layout';
import { fillOnClick } from './short-rows';

const KEYS: KeyBinding[] = [
  { key: 'Tab', run: moveByCell(1), shift: moveByCell(-1) },
  { key: 'Enter', run: moveDownOrAdd, shift: breakLine },
  { key: 'ArrowDown', run: moveByLine(1) },
  { key: 'ArrowUp', run: moveByLine(-1) },
  { key: 'Home', run: moveToEdge('from'), shift: moveToEdge('from', true) },
  { key: 'End', run: moveToEdge('to'), shift: moveToEdge('to', true) },
  { mac: 'Mod-ArrowLeft', run: moveToEdge('from'), shift: moveToEdge('from', true) },
  { mac: 'Mod-ArrowRight', run: moveToEdge('to'), shift: moveToEdge('to', true) },
];

/** The editor draws a selection as whole lines, so within a table the browser draws it. */
const nativeSelection = EditorView.editorAttributes.of(({ state }) => {
  const { from, to } = state.selection.main;
  const table = tableAt(state, from);
  return table && to <= table.to ? { class: 'cm-in-table' } : null;
});

/** Shows tables as they will look, and lets them be edited cell by cell. */
export const tableEditing: Extension = [
  Prec.highest(tableLayout),
  guardTables,
  keepCursorInCells,
  nativeSelection,
  fillOnClick,
  Prec.highest(keymap.compute([EditorState.readOnly], ({ readOnly }) => (readOnly ? [] : KEYS))),
];
