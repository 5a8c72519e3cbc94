/** Editor states for tests, written as text in which `‸` is the cursor and `«…»` the selection. */
import { ensureSyntaxTree } from '@codemirror/language';
import { EditorState, type Extension, type StateCommand } from '@codemirror/state';

/** Finishes the parse, which the editor would otherwise cut short on a busy machine. */
function parsed(state: EditorState): EditorState {
  ensureSyntaxTree(state, state.doc.length, Infinity);
  return state.update({}).state;
}

export function stateOf(marked: string, extensions: Extension): EditorState {
  const anchor = Math.max(0, marked.search(/[‸«]/));
  const head = marked.includes('»') ? marked.indexOf('»') - 1 : anchor;
  return parsed(
    EditorState.create({ doc: marked.replace(/[‸«»]/g, ''), selection: { anchor, head }, extensions }),
  );
}

export function markedText(state: EditorState): string {
  const { from, to, empty } = state.selection.main;
  return state.sliceDoc(0, from) + (empty ? '‸' : `«${state.sliceDoc(from, to)}»`) + state.sliceDoc(to);
}

export function afterCommands(start: EditorState, ...commands: StateCommand[]): EditorState {
  let state = start;
  for (const command of commands)
    command({ state, dispatch: (transaction) => (state = parsed(transaction.state)) });
  return state;
}

export function typing(text: string, userEvent = 'input.type'): StateCommand {
  return ({ state, dispatch }) => {
    dispatch(state.update(state.replaceSelection(text), { userEvent }));
    return true;
  };
}
