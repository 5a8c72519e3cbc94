import type { EditorView } from '@codemirror/view';
import { watchEditor } from '$lib/ui/canvas/editor/watch';
import { WordCounter } from '../../outline/word-counter';

const PAUSE_MS = 200;
const SLICE_MS = 6;

export interface WordCount {
  total: number;
  /** Present while text is selected. */
  selected?: number;
}

/** Reports the count after each pause in typing or selecting. Returns a function that stops that. */
export function followCount(editor: EditorView, report: (count: WordCount) => void): () => void {
  const counter = new WordCounter();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function* count(): Generator<void, WordCount> {
    const { doc, selection } = editor.state;
    const total = yield* counter.count(doc);
    let selected: number | undefined;
    for (const range of selection.ranges)
      if (!range.empty) selected = (selected ?? 0) + (yield* counter.count(doc, range));
    return { total, selected };
  }

  /** A long document is first read in slices, between which keys are handled. */
  function work(steps = count()): void {
    for (const end = performance.now() + SLICE_MS; performance.now() < end;) {
      const step = steps.next();
      if (step.done) return report(step.value);
    }
    timer = setTimeout(() => work(steps));
  }

  const stop = watchEditor(editor, ({ docChanged, selectionSet, changes }) => {
    if (docChanged) counter.change(changes.desc);
    if (!docChanged && !selectionSet) return;
    clearTimeout(timer);
    timer = setTimeout(() => work(), PAUSE_MS);
  });
  timer = setTimeout(() => work());
  return () => {
    stop();
    clearTimeout(timer);
  };
}
