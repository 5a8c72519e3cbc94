import { Compartment, StateEffect, type Extension } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';

/** Adds an extension to a running editor, as a feature's component in a canvas slot does. Returns a function that removes it. */
export function extendEditor(editor: EditorView, extension: Extension): () => void {
  const compartment = new Compartment();
  editor.dispatch({ effects: StateEffect.appendConfig.of(compartment.of(extension)) });
  return () => editor.dispatch({ effects: compartment.reconfigure([]) });
}
