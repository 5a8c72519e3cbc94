<!-- @component The line under the grid, with the active cell, and the sum and count of the selection. -->
<script lang="ts">
  import { formatCount } from '$lib/ui/kit/format';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import type { Outline } from '../table-service';
  import type { SpecialRows, Summary } from '../view/summary';
  import ActiveCell from './ActiveCell.svelte';
  import type { CellEditor } from './cell-editor.svelte';
  import type { GridState } from './grid-state.svelte';
  import NotationQuestion from './NotationQuestion.svelte';

  interface Props {
    grid: GridState;
    outline: Outline;
    editor?: CellEditor;
    progress?: number;
  }

  const { grid, outline, editor, progress = 0 }: Props = $props();

  let summary = $state.raw<Summary>();
  const { range, active, complete } = $derived(grid);
  const isOneCell = $derived(!!range && range.top === range.bottom && range.left === range.right);
  const ambiguity = $derived(complete && (summary?.ambiguity ?? complete.ambiguity));

  $effect(() => {
    const cells = range;
    summary = undefined;
    if (!cells || isOneCell || !complete) return;
    return grid.ask(
      (service) => service.summarise(cells),
      (answer) => (summary = answer),
    );
  });

  function about({ label, rows, counted, otherSum }: SpecialRows, many: string, place = ''): string {
    const which = (rows === 1 ? `the row “${label}”` : formatCount(rows, 'row') + many) + place;
    return counted ? `with ${which} (${otherSum} without)` : `without ${which} (${otherSum} with)`;
  }

  const rows = $derived.by(() => {
    if (!complete) return `Reading… ${Math.floor(progress * 100)}%`;
    const total = formatCount(outline.totalRows, 'row');
    return outline.rowCount < outline.totalRows ? `${formatCount(outline.rowCount)} of ${total}` : total;
  });
</script>

{#if ambiguity}<NotationQuestion {grid} {ambiguity} name={outline.columns[ambiguity.column]?.name} />{/if}
<div
  class="flex min-h-8 shrink-0 items-center gap-3 border-t bg-side px-3 text-xs text-muted tabular-nums touch:min-h-11"
>
  {#if active && isOneCell}<ActiveCell {grid} {editor} position={active} />{/if}
  <div
    role="status"
    aria-label="Selection"
    class={['flex min-w-0 flex-wrap gap-x-3 py-1', !isOneCell && 'grow']}
  >
    {#if summary}
      {const others = $derived(summary.count - summary.numbers)}
      {#if summary.sum}<span>Sum <b class="font-semibold text-ink select-all">{summary.sum}</b></span>{/if}
      <span>Count <b class="font-semibold text-ink">{formatCount(summary.count)}</b></span>
      {#if summary.sum && others > 0}<span>
          {formatCount(others, 'is not a number', 'are not numbers')}
        </span>{/if}
      {#if summary.totals}<span>{about(summary.totals, ' of totals')}</span>{/if}
      {#if summary.notes}<span>{about(summary.notes, ` of notes, from “${summary.notes.label}”`)}</span>{/if}
      {#if summary.late}<span>{about(summary.late, '', ' below the total')}</span>{/if}
    {:else if range && !isOneCell}
      <span aria-hidden="true">Counting…</span>
    {/if}
  </div>
  {#if grid.busy && complete}<Spinner label="Arranging the rows" />{/if}
  <span class="shrink-0" aria-live={complete ? 'polite' : 'off'}>{rows}</span>
</div>
