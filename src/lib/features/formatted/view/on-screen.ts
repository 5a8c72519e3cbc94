/** Decorates only the lines on screen, so that a key costs the same in a document of any length. */
import { syntaxTree } from '@codemirror/language';
import { Prec, StateEffect, type Extension } from '@codemirror/state';
import {
  Decoration,
  ViewPlugin,
  type DecorationSet,
  type EditorView,
  type ViewUpdate,
} from '@codemirror/view';
import { LIMITS } from '$lib/markdown/limits';
import { shownAsSource } from '$lib/ui/canvas/editor/shown-as-source';
import { CodeColours } from './code';
import { cursorsOf } from './cursors';
import { Drawing } from './drawing';
import { INLINE_RULES } from './inlines';
import { CODE_BLOCKS, directionOfLine, drawLine, type Row } from './lines';
import { isContainer } from './prefix';
import { isReplaced } from './widgets';

const redraw = StateEffect.define();
const HOLDS_INLINES = /^(?:Paragraph|Task|TableRow|\w+Heading\d)$/;

function draw(view: EditorView, colours: CodeColours): DecorationSet {
  const { state, viewport } = view;
  const drawing = new Drawing(state);
  const rows = view.viewportLineBlocks.map(({ from }): Row => ({
    line: state.doc.lineAt(from),
    containers: [],
  }));
  let first = 0;
  let depth = 0;
  colours.startDrawing();

  syntaxTree(state).iterate({
    ...viewport,
    enter(ref) {
      if (!ref.type.is('Block')) {
        const goesOn = depth < LIMITS.depth && (INLINE_RULES[ref.name]?.(drawing, ref.node) ?? true);
        if (goesOn) depth++;
        return goesOn;
      }
      const { node, name } = ref;
      const isLeaf = ref.type.is('LeafBlock');
      if (!isLeaf && !isContainer(ref)) return true;
      if (isLeaf && !HOLDS_INLINES.test(name) && isReplaced(state, node)) return false;
      if (CODE_BLOCKS.test(name)) colours.draw(drawing, node, viewport);
      while ((rows[first]?.line.to ?? Infinity) < node.from) first++;
      for (let index = first, row; (row = rows[index]) && row.line.from <= node.to; index++) {
        if (isLeaf) row.leaf = node;
        else row.containers.push(node);
      }
      return !isLeaf || HOLDS_INLINES.test(name);
    },
    leave: (ref) => void (ref.type.is('Block') || depth--),
  });

  // A line without words, such as a new one, runs as the line above it does.
  let direction = 'ltr';
  for (const row of rows) {
    if (!row.leaf || HOLDS_INLINES.test(row.leaf.name)) direction = directionOfLine(row.line) ?? direction;
    drawLine(drawing, row, direction);
  }
  return Decoration.set(drawing.ranges, true);
}

class OnScreen {
  decorations: DecorationSet;
  readonly #colours: CodeColours;

  constructor(view: EditorView) {
    this.#colours = new CodeColours(() => view.dispatch({ effects: redraw.of(null) }));
    this.decorations = draw(view, this.#colours);
  }

  update({ view, state, startState, docChanged, viewportChanged, transactions }: ViewUpdate): void {
    const isStale =
      docChanged ||
      viewportChanged ||
      syntaxTree(state) !== syntaxTree(startState) ||
      cursorsOf(state) !== cursorsOf(startState) ||
      state.facet(shownAsSource) !== startState.facet(shownAsSource) ||
      transactions.some(({ effects }) => effects.some((effect) => effect.is(redraw)));
    if (isStale) this.decorations = draw(view, this.#colours);
  }
}

export const onScreen: Extension = Prec.high(
  ViewPlugin.fromClass(OnScreen, { decorations: ({ decorations }) => decorations }),
);
