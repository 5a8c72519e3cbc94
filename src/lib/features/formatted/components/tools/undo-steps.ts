import { Prec, type Extension } from '@codemirror/state';
import { EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import { undoManager } from '$lib/ui/canvas/editor/undo';

function endStep({ state, transactions }: ViewUpdate): void {
  if (transactions.some((each) => each.isUserEvent('format'))) state.facet(undoManager)[0]?.stopCapturing();
}

/** Makes each formatting command an undo step. The plugin runs before its change reaches the text, and the listener after. */
export const undoSteps: Extension = [
  Prec.highest(ViewPlugin.define(() => ({ update: endStep }))),
  EditorView.updateListener.of(endStep),
];
