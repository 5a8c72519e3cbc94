/** Where a click puts the cursor, when it is on no text. */
import { syntaxTree } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView, ViewPlugin } from '@codemirror/view';

function putCursor(view: EditorView, anchor: number): void {
  view.dispatch({ selection: { anchor }, userEvent: 'select.pointer' });
  view.focus();
}

/** At the edge of a formula or diagram, typing would break its marks. The cursor goes to the end of what they enclose. */
const intoFigures = EditorView.domEventHandlers({
  mousedown({ button, shiftKey, target }, view) {
    const figure = (target as Element).closest('.cm-figure');
    if (!figure || button !== 0 || shiftKey) return false;
    const { state } = view;
    const position = view.posAtDOM(figure);
    const node = syntaxTree(state).resolve(position, 1);
    const source = [node, node.parent].find((each) => /Math$|^FencedCode$/.test(each?.name ?? ''));
    if (!source) return false;
    const closer = /(?:\n[\s>]*)?(?:\$\$|\\\]|\\end\{[\w*]+\}|[`~]+)\s*$/.exec(
      state.sliceDoc(Math.max(source.from, source.to - 100), source.to),
    );
    putCursor(view, source.to - (closer?.[0].length ?? 0));
    return true;
  },
});

/** The margins beside the column are not part of the editor's content. */
const fromMargins = ViewPlugin.define((view) => {
  const { scrollDOM } = view;
  function press(event: MouseEvent): void {
    if (event.target !== scrollDOM || event.button !== 0 || event.offsetX >= scrollDOM.clientWidth) return;
    event.preventDefault();
    putCursor(view, view.posAtCoords(event, false));
  }
  scrollDOM.addEventListener('mousedown', press);
  return { destroy: () => scrollDOM.removeEventListener('mousedown', press) };
});

export const clicks: Extension = [intoFigures, fromMargins];
