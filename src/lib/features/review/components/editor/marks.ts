/** Shows changes in an editor. A key only moves them: they are compared and laid out again by `showChanges`. */
import { syntaxTree } from '@codemirror/language';
import {
  RangeSet,
  RangeValue,
  StateEffect,
  StateField,
  type EditorState,
  type Extension,
  type Range,
} from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import { shownAsSource } from '$lib/ui/canvas/editor/shown-as-source';
import { growthOf, type Edit } from '$lib/workspace/merging/edits';
import type { Change } from '../../file-review';
import { alignmentsAt, followsTable, pairedMarksAt, prefixEnd } from './markdown';
import { theme } from './theme';
import { Buttons, LineBreak, Removal } from './widgets';

/** A change with the edits that lead from its old text to its present one. It has none if the two are the same. */
export interface ShownChange extends Change {
  words: Edit[];
}

class ChangeRange extends RangeValue {
  /** Typing at either end is outside the change. */
  override endSide = -1;

  constructor(readonly change: ShownChange) {
    super();
    this.startSide = change.from < change.to ? 1 : -1;
  }
}

const inserted = Decoration.mark({ tagName: 'ins', class: 'cm-inserted' });
const lineBreak = Decoration.widget({ widget: new LineBreak(), side: -2 });
const current = Decoration.mark({ class: 'cm-currentChange' });
const changedPrefix = Decoration.line({ class: 'cm-changedPrefix' });
const source = Decoration.mark({});

interface Marks {
  ranges: RangeSet<ChangeRange>;
  decorations: DecorationSet;
  /** Markdown that must be in sight for the decorations to make sense. */
  context: DecorationSet;
}

/** Must be dispatched without changes to the text. */
export const showChanges = StateEffect.define<ShownChange[]>();

const marks = StateField.define<Marks>({
  create: () => ({
    ranges: RangeSet.empty as RangeSet<ChangeRange>,
    decorations: Decoration.none,
    context: Decoration.none,
  }),
  update(value, { effects, changes, startState }) {
    const shown = effects.find((effect) => effect.is(showChanges))?.value;
    if (shown) return laidOut(shown, startState);
    if (changes.empty) return value;
    const { ranges, decorations, context } = value;
    return {
      ranges: ranges.map(changes),
      decorations: decorations.map(changes),
      context: context.map(changes),
    };
  },
});

function laidOut(shown: ShownChange[], state: EditorState): Marks {
  const ranges = shown.map((change) => new ChangeRange(change).range(change.from, change.to));
  const decorations = shown.flatMap((change) => decorationsOf(change, state));
  const context = decorations.flatMap((decoration) => contextOf(decoration, state));
  return {
    ranges: RangeSet.of(ranges, true),
    decorations: Decoration.set(decorations, true),
    context: Decoration.set(context, true),
  };
}

export const changeMarks: Extension = [
  marks,
  EditorView.decorations.from(marks, ({ decorations }) => decorations),
  shownAsSource.from(marks, ({ decorations }) => decorations),
  shownAsSource.from(marks, ({ context }) => context),
  EditorView.outerDecorations.compute([marks, 'selection'], (state) => {
    const { from = 0, to = 0 } = changeAtCursor(state) ?? {};
    return from < to ? Decoration.set(current.range(from, to)) : Decoration.none;
  }),
  theme,
];

/** The changes that touch a range, where they are now. */
export function changesIn(state: EditorState, from = 0, to = state.doc.length): ShownChange[] {
  const found: ShownChange[] = [];
  state.field(marks).ranges.between(from, to, (start, end, { change }) => {
    found.push({ ...change, from: start, to: end });
  });
  return found.sort((a, b) => a.from - b.from || a.to - b.to);
}

export function changeAtCursor(state: EditorState): ShownChange | undefined {
  const { head } = state.selection.main;
  return changesIn(state, head, head).findLast(({ words }) => words.length > 0);
}

function blockShapeOf(lines: string, at: number, state: EditorState): 'lines' | 'rows' {
  const isCode = syntaxTree(state).resolveInner(at, 1).name.includes('Code');
  return !isCode &&
    lines
      .trimEnd()
      .split('\n')
      .every((line) => /^\|.+\|\s*$/.test(line))
    ? 'rows'
    : 'lines';
}

function decorationsOf({ id, from, old, words }: ShownChange, state: EditorState): Range<Decoration>[] {
  const { doc } = state;
  const ranges: Range<Decoration>[] = [];
  let shift = from;
  /** Where the buttons go, unless removed lines have taken them. */
  let end: number | undefined;
  for (const edit of words) {
    const [start, gone] = [edit.from + shift, old.slice(edit.from, edit.to)];
    const isBlock = gone.endsWith('\n') && doc.lineAt(start).from === start;
    const takesButtons = isBlock && edit.text === '' && edit === words.at(-1);
    if (gone) {
      const widget = new Removal(
        gone,
        isBlock ? blockShapeOf(gone, start, state) : 'words',
        takesButtons ? id : undefined,
        isBlock ? alignmentsAt(state, start) : [],
      );
      // A table's last rows hang on the row before them, which keeps them within its columns.
      const hangs = widget.shape === 'rows' && followsTable(state, start);
      ranges.push(
        Decoration.widget({ widget, block: isBlock, side: hangs ? 2 : -3 }).range(hangs ? start - 1 : start),
      );
    }
    let stop = start + edit.text.length;
    while (edit.text[stop - start - 1] === '\n') stop--;
    if (edit.text) ranges.push(start < stop ? inserted.range(start, stop) : lineBreak.range(start));
    const line = doc.lineAt(start);
    const isInPrefix = (at: number): boolean => at > line.from && at < prefixEnd(line);
    const startsLine = start === line.from && gone !== '' && !isBlock && prefixEnd(line) > start;
    if (startsLine || isInPrefix(start) || isInPrefix(stop)) ranges.push(changedPrefix.range(line.from));
    end = takesButtons ? undefined : stop;
    shift += growthOf(edit);
  }
  if (end === undefined) return ranges;
  // The last of several lines may be hidden, as the end of a diagram is, so the buttons get a line of their own.
  const last = doc.lineAt(end);
  if (end === last.to && from < last.from)
    return [...ranges, Decoration.widget({ widget: new Buttons(id, true), block: true, side: 1 }).range(end)];
  // They follow a full stop or a comma, and stand before the cursor, so that typing there goes after them.
  const closing = /^[.,;:!?。，！？](?![\w[])/.test(doc.sliceString(end, end + 2)) ? 1 : 0;
  const buttons = Decoration.widget({ widget: new Buttons(id), side: -1 });
  return [...ranges, buttons.range(Math.max(end + closing, prefixEnd(last)))];
}

/** A changed prefix is shown as it is written, and a link or an emphasis shows both of its marks or neither. */
function contextOf({ from, to, value }: Range<Decoration>, state: EditorState): Range<Decoration>[] {
  if (value === changedPrefix) return [source.range(from, from + 1)];
  return [from, to].flatMap((at) => pairedMarksAt(state, at)).map((mark) => source.range(mark.from, mark.to));
}
