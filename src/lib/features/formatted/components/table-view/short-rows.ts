import { EditorView } from '@codemirror/view';
import { fillRow } from '../../tables/commands';
import { tableAt } from '../../tables/model';

const cellsOf = (row: Element): Element[] => [...row.querySelectorAll('.cm-table-cell')];

/** The cells that a short row lacks have no elements. A click where one would be adds it, as Tab does. */
export const fillOnClick = EditorView.domEventHandlers({
  mousedown({ button, shiftKey, target, clientX, clientY }, view) {
    const element = target as Element;
    if (button !== 0 || shiftKey || view.state.readOnly || element.closest('.cm-table-cell')) return false;
    const rows = [...(element.closest('.cm-table')?.querySelectorAll('.cm-table-row') ?? [])];
    const clicked = rows.find((row) => clientY < row.getBoundingClientRect().bottom);
    if (!clicked || clientY < clicked.getBoundingClientRect().top) return false;
    const fullest = rows.map(cellsOf).reduce((a, b) => (b.length > a.length ? b : a));
    const column = fullest
      .map((cell) => cell.getBoundingClientRect())
      .findIndex(({ left, right }) => left <= clientX && clientX < right);
    const position = view.posAtDOM(clicked);
    const row = tableAt(view.state, position)?.rowAt(position);
    if (!row || column < row.cells.length) return false;
    view.focus();
    return fillRow(view, row, column);
  },
});
