/** What a click selects, where the editor's own choice would be wrong. */
import { syntaxTree } from '@codemirror/language';
import { EditorSelection, type EditorState, type Extension } from '@codemirror/state';
import { EditorView, ViewPlugin } from '@codemirror/view';
import type { Span } from '../../syntax/sections';
import { placeOf } from '../../tables/model';

/** A pointer that has moved fewer pixels than this is not dragging. */
const DRAG_DISTANCE = 5;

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

/** The word at a position, which may be on the far side of its marks. Where there is none, it is the spaces or signs. */
function wordAt(state: EditorState, position: number): Span {
  const line = state.doc.lineAt(position);
  const [before, after] = [state.sliceDoc(line.from, position), state.sliceDoc(position, line.to)];
  const opener = /^(?:#+ )?[*~`[]*/.exec(after)?.[0].length ?? 0;
  const closer = /[*~`]*$/.exec(before.slice(-8))?.[0].length ?? 0;
  const word = state.wordAt(position) ?? state.wordAt(position + opener) ?? state.wordAt(position - closer);
  return word ?? { from: position, to: position + (/^(?:\s+|[^\s|]\p{M}*)/u.exec(after)?.[0].length ?? 0) };
}

function cellOrLineAt(state: EditorState, position: number): Span {
  const { from, to } = state.doc.lineAt(position);
  return placeOf(state, position)?.cell ?? { from, to: Math.min(to + 1, state.doc.length) };
}

/** The first click shows marks, which moves the text under the pointer. Further clicks select from where it put the cursor. */
const fromFirstClick = EditorView.mouseSelectionStyle.of((view, press) => {
  const { button, detail, shiftKey, ctrlKey, metaKey } = press;
  if (button !== 0 || detail < 2 || shiftKey || ctrlKey || metaKey) return null;
  const unitAt = detail === 2 ? wordAt : cellOrLineAt;
  let clicked = view.state.selection.main.from;
  return {
    update: ({ changes }) => void (clicked = changes.mapPos(clicked)),
    get(event) {
      const isDragged = Math.hypot(event.x - press.x, event.y - press.y) >= DRAG_DISTANCE;
      const first = unitAt(view.state, clicked);
      const last = isDragged ? unitAt(view.state, view.posAtCoords(event, false)) : first;
      return last.from < first.from
        ? EditorSelection.single(first.to, last.from)
        : EditorSelection.single(first.from, Math.max(first.to, last.to));
    },
  };
});

export const clicks: Extension = [intoFigures, fromMargins, fromFirstClick];
