import type { EditorState, Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { linesLabel, MAX_SELECTION_LENGTH, type FileSelection } from '$lib/domain/file-places';
import type { SelectionSink } from '../../preview/selection/sink';

/** The selected text and its lines. With several cursors, each part is on a line of its own. */
function selectionOf({ doc, selection }: EditorState): FileSelection | undefined {
  const ranges = selection.ranges.filter(({ empty }) => !empty);
  const [start, end] = [ranges[0], ranges.at(-1)];
  if (!start || !end) return undefined;
  const lines: [number, number] = [doc.lineAt(start.from).number, doc.lineAt(end.to - 1).number];
  const parts = ranges.map(({ from, to }) =>
    doc.sliceString(from, Math.min(to, from + MAX_SELECTION_LENGTH + 1)),
  );
  return { where: linesLabel(...lines), lines, text: parts.join('\n') };
}

/**
 * Reports what the user selects, and follows edits of it while the editor is shown.
 * A range that Find, Undo or a link selects is not the user's choice.
 */
export function reportSelection(sink: SelectionSink, isShown: () => boolean): Extension {
  return EditorView.updateListener.of(({ state, startState, transactions, selectionSet, docChanged }) => {
    const isChosen = transactions.some(
      (each) => each.isUserEvent('select') && !each.isUserEvent('select.search'),
    );
    if (isChosen) sink.select(selectionOf(state));
    else if (startState.selection.main.empty || !isShown()) return;
    else if (selectionSet) sink.refresh(undefined);
    else if (docChanged) sink.refresh(selectionOf(state));
  });
}
