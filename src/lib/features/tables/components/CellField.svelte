<!-- @component The field over the cell that is being edited. It is outside the rows, so that it survives a scroll. -->
<script lang="ts">
  import { isComposing } from '$lib/ui/kit/keys';
  import { withoutLastBreak } from '../sources/paste';
  import type { Position } from '../view/position';
  import type { CellEditor } from './cell-editor.svelte';
  import type { GridState } from './grid-state.svelte';

  interface Props {
    grid: GridState;
    editor: CellEditor;
    position: Position;
    /** Gives the focus back to the grid. */
    onclose: () => void;
  }

  const { grid, editor, position, onclose }: Props = $props();

  const MIN_WIDTH = 160;
  const MAX_LINES = 6;
  const { viewport } = $derived(grid);

  function focusAtEnd(field: HTMLTextAreaElement): void {
    // The binding writes the value after this runs.
    queueMicrotask(() => {
      field.focus({ preventScroll: true });
      field.setSelectionRange(field.value.length, field.value.length);
    });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    const { key, shiftKey, altKey, currentTarget: field } = event;
    const { row, column } = position;
    if (isComposing(event) || !['Enter', 'Tab', 'Escape'].includes(key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === 'Enter' && (shiftKey || altKey)) {
      field.setRangeText('\n', field.selectionStart, field.selectionEnd, 'end');
      editor.value = field.value;
      return;
    }
    onclose();
    if (key === 'Escape') return editor.cancel();
    editor.save();
    grid.goTo(key === 'Enter' ? { row: row + 1, column } : { row, column: column + (shiftKey ? -1 : 1) });
  }

  function onpaste(event: ClipboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    const { currentTarget: field, clipboardData } = event;
    const text = clipboardData?.getData('text/plain') ?? '';
    if (!/[\r\n]$/.test(text)) return;
    event.preventDefault();
    field.setRangeText(withoutLastBreak(text), field.selectionStart, field.selectionEnd, 'end');
    editor.value = field.value;
  }

  /** A field also loses the focus when it is removed, and when the user looks at another window. */
  function onblur({ currentTarget: field }: { currentTarget: HTMLElement }): void {
    queueMicrotask(() => field.isConnected && document.activeElement !== field && editor.save());
  }
</script>

<textarea
  aria-label="Edit {grid.outline?.columns[position.column]?.name}"
  enterkeyhint="done"
  autocapitalize="off"
  spellcheck="false"
  rows={Math.min(MAX_LINES, editor.value.split('\n').length)}
  data-unsaved={editor.isChanged || undefined}
  style:top="{viewport.rowTop(position.row)}px"
  style:left="{viewport.columnLeft(position.column)}px"
  style:width="{Math.max(MIN_WIDTH, viewport.columnWidth(position.column))}px"
  bind:value={editor.value}
  {onkeydown}
  {onpaste}
  {onblur}
  {@attach focusAtEnd}></textarea>
