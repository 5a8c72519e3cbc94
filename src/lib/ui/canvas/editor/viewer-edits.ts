/** A viewer's edits go through the hidden editor, so that they count as typing and share its undo history. */
import { runScopeHandlers, type EditorView } from '@codemirror/view';
import type { TextEdit } from '../../preview/viewer-types';
import { undoManager } from './undo';

/** The editors that a viewer has changed in this task. Edits that come together, as from a paste, are undone together. */
const midEdit = new WeakSet<EditorView>();

export function applyEdit(editor: EditorView, edit: TextEdit): void {
  const manager = editor.state.facet(undoManager)[0];
  if (!midEdit.has(editor)) {
    manager?.stopCapturing();
    midEdit.add(editor);
    queueMicrotask(() => {
      midEdit.delete(editor);
      manager?.stopCapturing();
    });
  }
  editor.dispatch({ changes: edit });
}

/** Gives the editor a press of the undo or redo keys, unless it is in a field, which has a history of its own. */
export function forwardUndoKeys(editor: EditorView, event: KeyboardEvent): void {
  const isUndoKey = (event.ctrlKey || event.metaKey) && /^[yz]$/i.test(event.key);
  if (!isUndoKey || event.defaultPrevented || (event.target as Element).matches('input, textarea')) return;
  if (runScopeHandlers(editor, event, 'editor')) event.preventDefault();
}
