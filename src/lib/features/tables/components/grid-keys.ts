import { isComposing } from '$lib/ui/kit/keys';
import { attempt } from '$lib/ui/kit/toast';
import { afterKey, oneCell } from '../grid/selection';
import { HEADER } from '../view/position';
import type { CellEditor } from './cell-editor.svelte';
import type { GridState } from './grid-state.svelte';

const RESIZE_STEP = 24;

/** The text is promised at once, since Safari lets a page write to the clipboard only while it handles the key. */
async function copySelection(grid: GridState): Promise<void> {
  const text = grid.selectedText();
  const blob = text.then((copied) => new Blob([copied], { type: 'text/plain' }));
  await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])]);
}

/** Acts on a key that is pressed in the grid, and tells whether it was one of the grid's. */
export function handleKey(event: KeyboardEvent, grid: GridState, editor?: CellEditor): boolean {
  const { key, shiftKey: shift, altKey } = event;
  const modifier = event.ctrlKey || event.metaKey;
  const { selection, active, viewport, size } = grid;
  if (isComposing(event)) return false;
  if (!selection || !active) return selectFirst(grid, { key, shift, modifier });

  if (altKey && shift && (key === 'ArrowLeft' || key === 'ArrowRight')) {
    const step = key === 'ArrowLeft' ? -RESIZE_STEP : RESIZE_STEP;
    viewport.resize(active.column, viewport.columnWidth(active.column) + step);
    return true;
  }
  const moved = !altKey && afterKey(selection, { key, shift, modifier }, size, viewport.pageRows);
  // AltGr, which types characters such as € and @, counts as Ctrl and Alt on Windows.
  const isTyping = [...key].length === 1 && !event.metaKey && (!event.ctrlKey || altKey);
  if (moved) {
    grid.selection = moved;
    viewport.reveal(moved.focus);
  } else if (key === 'Escape') grid.selection = undefined;
  else if (modifier && key === 'c') void attempt(() => copySelection(grid));
  else if (key === 'Enter' && active.row === HEADER) grid.cycleSort(active.column);
  else if (!editor?.canEdit(active)) return false;
  else if (key === 'Enter' || key === 'F2') editor.start(active);
  else if (key === 'Delete' || key === 'Backspace') {
    grid.selection = oneCell(active);
    editor.start(active, '');
    if (key === 'Delete') editor.save();
  } else if (isTyping) editor.start(active, key);
  else return false;
  return true;
}

/** With nothing selected, a key that moves starts from the first cell on screen. */
function selectFirst(grid: GridState, key: Parameters<typeof afterKey>[1]): boolean {
  const { viewport, size } = grid;
  const first = oneCell(viewport.positionAt({ x: viewport.gutter, y: viewport.rowHeight * 1.5 }));
  const moved = afterKey(first, key, size, viewport.pageRows);
  if (!moved) return false;
  grid.selection = key.modifier || key.shift ? moved : first;
  viewport.reveal(grid.selection.focus);
  return true;
}
