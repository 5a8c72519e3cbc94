import {
  RangeSet,
  StateEffect,
  StateField,
  type Extension,
  type Range,
  type RangeValue,
} from '@codemirror/state';
import { Decoration, EditorView, gutterLineClass, GutterMarker } from '@codemirror/view';
import type { Hunk } from '$lib/workspace/merging/line-diff';

class WrittenMarker extends GutterMarker {
  override elementClass = 'cm-written';
}

const setLines = StateEffect.define<number[]>();

function marking<T extends RangeValue>(mark: T): StateField<RangeSet<T>> {
  return StateField.define<RangeSet<T>>({
    create: () => RangeSet.empty as RangeSet<T>,
    update(marks, { effects, changes }) {
      const starts = effects.find((effect) => effect.is(setLines))?.value;
      return starts ? RangeSet.of(starts.map((start) => mark.range(start) as Range<T>)) : marks.map(changes);
    },
  });
}

const lines = marking(Decoration.line({ class: 'cm-written' }));
const numbers = marking<GutterMarker>(new WrittenMarker());

/** Highlights the lines that someone other than the user has just written. */
export const writtenLines: Extension = [
  lines,
  numbers,
  EditorView.decorations.from(lines),
  gutterLineClass.from(numbers),
];

/** Marks the lines that the hunks brought in, and shows the first of them unless the user is at work in the editor. */
export function markWritten(editor: EditorView, hunks: Hunk[]): void {
  const { doc } = editor.state;
  let shift = 0;
  const starts = hunks.flatMap(({ start, end, lines }) => {
    const first = start + shift + 1;
    shift += lines.length - (end - start);
    return lines.flatMap((_, index) => (first + index <= doc.lines ? doc.line(first + index).from : []));
  });
  const reveal =
    starts[0] === undefined || editor.hasFocus ? [] : [EditorView.scrollIntoView(starts[0], { yMargin: 80 })];
  editor.dispatch({ effects: [setLines.of(starts), ...reveal] });
}
