/** Decorates only the lines on screen, so that a key costs the same in a document of any length. */
import { syntaxTree } from '@codemirror/language';
import { Prec, StateEffect, type Extension } from '@codemirror/state';
import { ViewPlugin, type DecorationSet, type EditorView, type ViewUpdate } from '@codemirror/view';
import { shownAsSource } from '$lib/ui/canvas/editor/shown-as-source';
import { CodeColours } from './code';
import { cursorsOf } from './cursors';
import { draw } from './draw';

const redraw = StateEffect.define();

class OnScreen {
  decorations: DecorationSet;
  readonly #colours: CodeColours;

  constructor(view: EditorView) {
    this.#colours = new CodeColours(() => view.dispatch({ effects: redraw.of(null) }));
    this.decorations = this.#draw(view);
  }

  #draw({ state, viewport, viewportLineBlocks }: EditorView): DecorationSet {
    const lines = viewportLineBlocks.map(({ from }) => state.doc.lineAt(from));
    return draw(state, lines, viewport, this.#colours);
  }

  update({ view, state, startState, docChanged, viewportChanged, transactions }: ViewUpdate): void {
    const isStale =
      docChanged ||
      viewportChanged ||
      syntaxTree(state) !== syntaxTree(startState) ||
      cursorsOf(state) !== cursorsOf(startState) ||
      state.facet(shownAsSource) !== startState.facet(shownAsSource) ||
      transactions.some(({ effects }) => effects.some((effect) => effect.is(redraw)));
    if (isStale) this.decorations = this.#draw(view);
  }
}

export const onScreen: Extension = Prec.high(
  ViewPlugin.fromClass(OnScreen, { decorations: ({ decorations }) => decorations }),
);
