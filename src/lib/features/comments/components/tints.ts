/** Tints commented text. A key only moves the tints along, and the threads are found again after a pause. */
import { StateEffect, StateField, type EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import type { Range } from '../anchoring/context';

export interface Tint extends Range {
  id: string;
}

export const setTints = StateEffect.define<Tint[]>();
export const setActiveTint = StateEffect.define<string | undefined>();

const marksOf = (tints: Tint[], active?: string): DecorationSet =>
  Decoration.set(
    tints.map(({ id, from, to }) =>
      Decoration.mark({
        id,
        class: id === active ? 'cm-commented cm-commented-active' : 'cm-commented',
      }).range(from, to),
    ),
    true,
  );

const field = StateField.define<{ marks: DecorationSet; active?: string }>({
  create: () => ({ marks: Decoration.none }),
  update(value, { changes, effects, newDoc }) {
    let { marks, active } = value;
    marks = marks.map(changes);
    for (const effect of effects) {
      if (effect.is(setTints)) marks = marksOf(effect.value, active);
      if (effect.is(setActiveTint))
        marks = marksOf(tintsIn(marks, 0, newDoc.length), (active = effect.value));
    }
    return { marks, active };
  },
  provide: (self) => EditorView.decorations.from(self, ({ marks }) => marks),
});

function tintsIn(marks: DecorationSet, start: number, end: number): Tint[] {
  const found: Tint[] = [];
  marks.between(
    start,
    end,
    (from, to, { spec }) => void (from < to && found.push({ id: (spec as Tint).id, from, to })),
  );
  return found;
}

/** The tints that touch a range, the shortest first. */
export function tintsAt(state: EditorState, from = 0, to = state.doc.length): Tint[] {
  const marks = state.field(field, false)?.marks ?? Decoration.none;
  return tintsIn(marks, from, to).sort((a, b) => a.to - a.from - (b.to - b.from));
}

export const tints: Extension = [
  field,
  EditorView.theme({
    '.cm-commented': {
      background: 'color-mix(in srgb, #f5b800 20%, transparent)',
      boxShadow: '0 1.5px 0 color-mix(in srgb, #d99a00 70%, transparent)',
    },
    '.cm-commented-active': { background: 'color-mix(in srgb, #f5b800 36%, transparent)' },
  }),
];
