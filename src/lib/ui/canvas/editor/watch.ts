import type { EditorState } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import { createSubscriber } from 'svelte/reactivity';
import { extendEditor } from './extend';

type Listener = (update: ViewUpdate) => void;

const listenersOf = new WeakMap<EditorView, Set<Listener>>();

/** Calls `listener` after each update of a running editor. Returns a function that stops that. */
export function watchEditor(editor: EditorView, listener: Listener): () => void {
  const listeners = listenersOf.get(editor) ?? new Set();
  // Listeners come and go with every selection, and the editor is reconfigured only for the first.
  if (!listenersOf.has(editor)) {
    listenersOf.set(editor, listeners);
    extendEditor(
      editor,
      EditorView.updateListener.of((update) => listeners.forEach((each) => each(update))),
    );
  }
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Returns a getter for an editor's state. An effect that calls it runs again at every transaction. */
export function liveState(editor: EditorView): () => EditorState {
  const subscribe = createSubscriber((notify) =>
    watchEditor(editor, ({ state, startState }) => state !== startState && queueMicrotask(notify)),
  );
  return () => {
    subscribe();
    return editor.state;
  };
}
