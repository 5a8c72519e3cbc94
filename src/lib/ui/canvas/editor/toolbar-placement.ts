import type { EditorView, Rect } from '@codemirror/view';

const GAP = 6;
const MARGIN = 8;

/** A place in the window, or `docked` under the editor, or `away` while the selection is scrolled out of sight. */
export type ToolbarPlace = { left: number; top: number } | 'docked' | 'away';

/** Above the selection, or else below it. Where neither has room, the toolbar docks and so covers nothing. */
export function placeToolbar(
  selection: Rect,
  bounds: Rect,
  { width, height }: { width: number; height: number },
): ToolbarPlace {
  if (selection.bottom <= bounds.top || selection.top >= bounds.bottom) return 'away';
  const top = [selection.top - GAP - height, selection.bottom + GAP].find(
    (each) => each >= bounds.top && each + height <= bounds.bottom,
  );
  const [first, last] = [bounds.left + MARGIN, bounds.right - MARGIN - width];
  if (top === undefined || last < first) return 'docked';
  return { top, left: Math.max(first, Math.min(selection.left - MARGIN, last)) };
}

/** The box around the ends of the selection. An end that is not drawn counts as far away. */
export function selectionRect(editor: EditorView): Rect {
  const { ranges, main } = editor.state.selection;
  const [start, end] = [
    { position: (ranges[0] ?? main).from, side: 1 as const },
    { position: (ranges.at(-1) ?? main).to, side: -1 as const },
  ].map(({ position, side }): Rect => {
    const far = position < editor.viewport.from ? -Infinity : Infinity;
    return editor.coordsAtPos(position, side) ?? { left: 0, right: 0, top: far, bottom: far };
  }) as [Rect, Rect];
  const isOneLine = end.top < start.bottom;
  return {
    left: isOneLine ? Math.min(start.left, end.left) : start.left,
    right: Math.max(start.right, end.right),
    top: Math.min(start.top, end.top),
    bottom: Math.max(start.bottom, end.bottom),
  };
}
