/** Shows a comparison of prose as one text, with removed words standing where they stood. */
import type { Change } from '@codemirror/merge';
import { StateEffect, StateField, type Extension, type Range, type Text } from '@codemirror/state';
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view';

/** The lines that stay on each side of a change, and the fewest that are worth folding. */
const CONTEXT_LINES = 3;
const MIN_FOLDED_LINES = 6;

const inserted = Decoration.mark({ tagName: 'ins', class: 'cm-changedText' });
const unfold = StateEffect.define<number>();

class Removed extends WidgetType {
  constructor(
    readonly text: string,
    readonly isBlock: boolean,
  ) {
    super();
  }

  toDOM(): HTMLElement {
    const words = Object.assign(document.createElement('del'), { className: 'cm-deletedText' });
    words.textContent = this.text.trim() === '' ? this.text.replaceAll('\n', '↵') : this.text;
    if (!this.isBlock) return words;
    const lines = Object.assign(document.createElement('div'), { className: 'cm-deletedChunk' });
    lines.append(words);
    return lines;
  }
}

class Folded extends WidgetType {
  constructor(readonly lines: number) {
    super();
  }

  toDOM(view: EditorView): HTMLElement {
    const button = Object.assign(document.createElement('button'), {
      className: 'cm-collapsedLines',
      textContent: `${this.lines} unchanged lines`,
      onclick: () => view.dispatch({ effects: unfold.of(view.posAtDOM(button)) }),
    });
    return button;
  }
}

const theme = EditorView.theme({
  '.cm-scroller .cm-content': {
    maxWidth: 'var(--container-column)',
    font: 'var(--text-base) / 24px var(--font-sans)',
  },
  '.cm-scroller .cm-gutters': { paddingRight: '12px', lineHeight: '24px' },
  '.cm-changedText': { background: 'color-mix(in srgb, var(--color-accent) 14%, transparent)' },
  '.cm-content .cm-deletedText': {
    marginInlineEnd: '2px',
    background: 'color-mix(in srgb, var(--color-danger) 9%, transparent)',
    color: 'var(--color-danger)',
  },
  '.cm-content .cm-deletedChunk': { paddingRight: '16px', background: 'none' },
  '.cm-collapsedLines': { display: 'block', width: '100%', textAlign: 'start', cursor: 'pointer' },
  '@media (pointer: coarse)': { '.cm-collapsedLines': { minHeight: '44px' } },
});

/** For an editor that holds the later text. A first revision is shown plain. */
export function proseDiff(before: string, changes: Change[]): Extension {
  const decorations = StateField.define<DecorationSet>({
    create: ({ doc }) =>
      Decoration.set(
        [...changes.flatMap((each) => marksOf(before, each, doc)), ...foldsOf(changes, doc)],
        true,
      ),
    update(value, { effects }) {
      const at = effects.find((effect) => effect.is(unfold))?.value;
      if (at === undefined) return value;
      return value.update({
        filter: (from, to) => from === to || at < from || at > to,
        filterFrom: at,
        filterTo: at,
      });
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  return [before === '' ? [] : decorations, theme];
}

function marksOf(before: string, { fromA, toA, fromB, toB }: Change, doc: Text): Range<Decoration>[] {
  const gone = before.slice(fromA, toA);
  const block = gone.endsWith('\n') && doc.lineAt(fromB).from === fromB;
  return [
    ...(gone ? [Decoration.widget({ widget: new Removed(gone, block), block, side: -1 }).range(fromB)] : []),
    ...(fromB < toB ? [inserted.range(fromB, toB)] : []),
  ];
}

/** One for each long stretch before, between or after the changes. */
function foldsOf(changes: Change[], doc: Text): Range<Decoration>[] {
  if (changes.length === 0) return [];
  return [...changes, undefined].flatMap((next, index) => {
    const previous = changes[index - 1];
    const first = previous ? doc.lineAt(previous.toB).number + CONTEXT_LINES + 1 : 1;
    const last = next ? doc.lineAt(next.fromB).number - CONTEXT_LINES - 1 : doc.lines;
    const lines = last - first + 1;
    if (lines < MIN_FOLDED_LINES) return [];
    const fold = Decoration.replace({ widget: new Folded(lines), block: true });
    return fold.range(doc.line(first).from, doc.line(last).to);
  });
}
