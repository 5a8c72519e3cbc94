/**
 * Lays the lines of a table out as rows and cells. They stay the editor's own text, so selection, Find, input methods
 * and the marks of other features work in a cell as anywhere else. Only the rows in view are decorated.
 */
import { syntaxTree } from '@codemirror/language';
import { RangeSet, type EditorState, type Range } from '@codemirror/state';
import {
  BlockWrapper,
  Decoration,
  Direction,
  EditorView,
  ViewPlugin,
  type DecorationSet,
  type ViewUpdate,
} from '@codemirror/view';
import { directionOf } from '$lib/markdown/words';
import { mustShowSource } from '$lib/ui/canvas/editor/shown-as-source';
import { clamp, Table, type Cell, type Row } from '../../tables/model';

/** The direction of a table is judged from this many lines. */
const SAMPLE_LINES = 6;

const hidden = Decoration.replace({});
const scroller = BlockWrapper.create({ tagName: 'div', attributes: { class: 'cm-table-scroll' }, rank: 60 });

function isRightToLeft(state: EditorState, table: Table): boolean {
  const text = state.sliceDoc(
    table.from,
    state.doc.line(Math.min(table.last, table.header + SAMPLE_LINES - 1)).to,
  );
  return directionOf({ kind: 'paragraph', children: [{ kind: 'text', text }] }) === 'rtl';
}

class Builder {
  readonly wrappers: Range<BlockWrapper>[] = [];
  readonly cells: Range<Decoration>[] = [];
  readonly marks: Range<Decoration>[] = [];
  readonly atoms: Range<Decoration>[] = [];

  constructor(private readonly state: EditorState) {}

  addTable(table: Table, from: number, to: number): void {
    const { doc } = this.state;
    const [first, last] = [doc.lineAt(clamp(from, table)), doc.lineAt(clamp(to, table))];
    const isRtl = isRightToLeft(this.state, table);
    const attributes = { class: 'cm-table', role: 'table', dir: isRtl ? 'rtl' : 'ltr' };
    this.wrappers.push(
      scroller.range(first.from, last.to),
      BlockWrapper.create({ tagName: 'div', attributes, rank: 40 }).range(first.from, last.to),
    );
    for (let number = first.number; number <= last.number; number++)
      this.#addRow(table, table.row(number), isRtl);
  }

  #hide(from: number, to: number): void {
    if (from >= to) return;
    if (!mustShowSource(this.state, from, to)) this.marks.push(hidden.range(from, to));
    this.atoms.push(hidden.range(from, to));
  }

  #addRow(table: Table, row: Row, isRtl: boolean): void {
    const { line } = row;
    const { head } = this.state.selection.main;
    const isRuler = line.number === table.ruler;
    // The ruler shows while it is being typed, and while a change in it is marked.
    if (isRuler && (head < line.from || head > line.to) && !mustShowSource(this.state, line.from, line.to)) {
      this.marks.push(
        Decoration.line({ class: 'cm-table-ruler', attributes: { 'aria-hidden': 'true' } }).range(line.from),
      );
      return this.#hide(line.from, line.to);
    }
    this.marks.push(Decoration.line({ class: 'cm-table-row', attributes: { role: 'row' } }).range(line.from));
    const cells = row.cells.slice(0, table.columns);
    cells.forEach((cell, column) => {
      // A cell's element begins with its pipe, so even an empty cell has one.
      const from = column === 0 ? line.from : cell.outer.from - 1;
      const to = column === cells.length - 1 ? line.to : cell.outer.to;
      const isEmpty = cell.outer.from === cell.outer.to;
      const look = isEmpty ? 'cm-table-empty' : cell.inner.from > cell.outer.from ? 'cm-table-padded' : '';
      const mark = Decoration.mark({
        class: `cm-table-cell align-${table.align[column] ?? 'start'} ${look}`,
        attributes: { role: line.number === table.header ? 'columnheader' : 'cell' },
        inclusiveStart: column === 0 || isEmpty,
        inclusiveEnd: true,
        bidiIsolate: isRtl ? Direction.RTL : Direction.LTR,
      });
      if (from < to) this.cells.push(mark.range(from, to));
      if (!isRuler) this.#addText(cell, from, to);
    });
  }

  /** One space stays on each side of the text. The cursor is then within a text node, where input methods need it. */
  #addText(cell: Cell, from: number, to: number): void {
    const { outer, inner } = cell;
    const { head } = this.state.selection.main;
    const cursor = head >= inner.from && head <= inner.to ? head : cell.from;
    this.#hide(from, Math.max(outer.from, Math.min(cell.from, cursor) - 1));
    this.#hide(Math.min(outer.to, Math.max(cell.to, cursor) + 1), to);
    // An escaped pipe is one character, even in code.
    for (const { 0: escape, index } of this.state.sliceDoc(cell.from, cell.to).matchAll(/\\./g)) {
      if (escape !== '\\|') continue;
      const at = cell.from + index;
      this.marks.push(hidden.range(at, at + 1));
      this.atoms.push(hidden.range(at, at + 2));
    }
  }
}

class Layout {
  wrappers: RangeSet<BlockWrapper> = RangeSet.empty;
  cells = Decoration.none;
  marks = Decoration.none;
  atoms = Decoration.none;

  constructor(view: EditorView) {
    this.#build(view);
  }

  update({ view, state, startState, viewportChanged }: ViewUpdate): void {
    const isNewSyntax = syntaxTree(state) !== syntaxTree(startState);
    if (viewportChanged || isNewSyntax || (this.wrappers.size && state !== startState)) this.#build(view);
  }

  #build({ state, viewport: { from, to } }: EditorView): void {
    const builder = new Builder(state);
    syntaxTree(state).iterate({
      from,
      to,
      enter(node) {
        if (node.name !== 'Table') return node.type.is('BlockContext');
        const table = new Table(state, node.from, node.to);
        if (table.columns) builder.addTable(table, from, to);
        return false;
      },
    });
    this.wrappers = BlockWrapper.set(builder.wrappers, true);
    this.cells = Decoration.set(builder.cells, true);
    this.marks = Decoration.set(builder.marks, true);
    this.atoms = Decoration.set(builder.atoms, true);
  }
}

export const tableLayout = ViewPlugin.fromClass(Layout, {
  decorations: ({ marks }) => marks,
  provide(plugin) {
    const cells = (view: EditorView): DecorationSet => view.plugin(plugin)?.cells ?? Decoration.none;
    return [
      EditorView.blockWrappers.of((view) => view.plugin(plugin)?.wrappers ?? RangeSet.empty),
      EditorView.outerDecorations.of(cells),
      EditorView.bidiIsolatedRanges.of(cells),
      EditorView.atomicRanges.of((view) => view.plugin(plugin)?.atoms ?? Decoration.none),
    ];
  },
});
