import { Prec } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import type { Unsubscribe } from '$lib/base/signal';
import { extendEditor } from '$lib/ui/canvas/editor/extend';
import { attempt } from '$lib/ui/kit/toast';
import { adoptThreads } from '../threads';
import type { FileComments } from './file-comments.svelte';
import { tints, tintsAt } from './tints';

const PAUSE_MS = 400;

/** Shows a file's comments in its editor, and keeps them on their text. */
export function connectEditor(comments: FileComments, editor: EditorView): Unsubscribe {
  let pause: ReturnType<typeof setTimeout> | undefined;
  const locate = (): void => void (comments.isInUse && comments.locate());
  const locateIn = (ms: number): void => {
    clearTimeout(pause);
    pause = setTimeout(locate, ms);
  };
  const threadAtCursor = (): string | undefined => {
    const { empty, head } = editor.state.selection.main;
    return empty ? tintsAt(editor.state, head, head)[0]?.id : undefined;
  };

  function commentHere(): boolean {
    const { state } = editor;
    const { main } = state.selection;
    const thread = threadAtCursor();
    if (thread) comments.show(thread, { focus: true });
    else
      void attempt(() =>
        comments.begin(main.empty ? (state.wordAt(main.head) ?? state.doc.lineAt(main.head)) : main),
      );
    return true;
  }

  const remove = extendEditor(editor, [
    tints,
    Prec.high(keymap.of([{ key: 'Mod-Alt-m', run: commentHere }])),
    EditorView.updateListener.of(({ docChanged, transactions }) => {
      if (docChanged) locateIn(PAUSE_MS);
      else if (transactions.some((each) => each.isUserEvent('select'))) comments.active = threadAtCursor();
    }),
    EditorView.domEventObservers({
      click({ target }) {
        const thread = target instanceof Element && target.closest('.cm-commented') && threadAtCursor();
        if (!thread) return;
        comments.active = thread;
        comments.isListOpen = true;
      },
    }),
  ]);
  // A change can come in the middle of an update of the editor, which takes no other until it is done.
  const unsubscribe = comments.stored.threads.subscribe(() => comments.isLocating || queueMicrotask(locate));
  if (comments.isInUse) void attempt(() => adoptThreads(comments.open.workspace, comments.open.id));
  return () => {
    clearTimeout(pause);
    unsubscribe();
    remove();
  };
}
