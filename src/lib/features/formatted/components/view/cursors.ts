/** Marks appear only where the cursor is. This module says where that is. */
import { StateEffect, StateField, type EditorState, type Extension } from '@codemirror/state';
import { EditorView, ViewPlugin } from '@codemirror/view';

interface Attention {
  hasFocus: boolean;
  /** The mouse button is down. Nothing opens or closes meanwhile, or text would move under the pointer. */
  isPressed: boolean;
  /** The same holds for a range on a touch screen, whose handles the browser drags by itself. */
  isTouch: boolean;
  /** Find has selected a match, and has the focus itself. */
  isFound: boolean;
  /** The ends of the selection, or none while nobody is working there. */
  positions: number[];
}

const notice = StateEffect.define<Partial<Attention>>();

const attention = StateField.define<Attention>({
  create: () => ({ hasFocus: false, isPressed: false, isTouch: false, isFound: false, positions: [] }),
  update(value, transaction) {
    const { effects, selection, newSelection, changes } = transaction;
    const next = { ...value };
    if (selection)
      next.isFound = transaction.isUserEvent('select.search') || transaction.isUserEvent('input.replace');
    for (const effect of effects) if (effect.is(notice)) Object.assign(next, effect.value);
    const ends =
      next.hasFocus || next.isFound ? newSelection.ranges.flatMap(({ from, to }) => [from, to]) : [];
    const isHeld =
      next.isPressed || (next.isTouch && next.hasFocus && !next.isFound && !newSelection.main.empty);
    const positions = isHeld ? value.positions.map((position) => changes.mapPos(position)) : ends;
    return String(positions) === String(value.positions) ? next : { ...next, positions };
  },
});

/** The positions at which marks are shown. It is the same array until they change. */
export function cursorsOf(state: EditorState): readonly number[] {
  return state.field(attention).positions;
}

/** Whether a cursor, or an end of the selection, is in this range or at its edge. */
export function hasCursor(state: EditorState, from: number, to: number): boolean {
  return cursorsOf(state).some((position) => position >= from && position <= to);
}

const watcher = ViewPlugin.define(
  (view) => {
    const listening = new AbortController();
    const { signal } = listening;
    const release = (): void => {
      if (view.state.field(attention).isPressed) view.dispatch({ effects: notice.of({ isPressed: false }) });
    };
    // The editor's own listeners come first, and finish the selection.
    for (const type of ['mouseup', 'click', 'pointercancel', 'dragend', 'contextmenu', 'keydown'])
      addEventListener(type, release, { signal });
    // The editor may have had the focus before it was formatted.
    queueMicrotask(() => {
      const isTouch = matchMedia('(pointer: coarse)').matches;
      if (!signal.aborted) view.dispatch({ effects: notice.of({ hasFocus: view.hasFocus, isTouch }) });
    });
    return { destroy: () => listening.abort() };
  },
  {
    eventObservers: {
      // A finger moves the browser's own selection, which a transaction at that moment would put back.
      pointerdown({ button, pointerType }, view) {
        if (button === 0 && pointerType === 'mouse')
          view.dispatch({ effects: notice.of({ isPressed: true }) });
      },
    },
  },
);

export const cursors: Extension = [
  attention,
  watcher,
  EditorView.focusChangeEffect.of((_, hasFocus) => notice.of({ hasFocus, isFound: false })),
];
