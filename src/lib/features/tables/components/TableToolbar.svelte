<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import X from '@lucide/svelte/icons/x';
  import Button from '$lib/ui/kit/Button.svelte';
  import CopyButton from '$lib/ui/kit/CopyButton.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import ViewerToolbar from '$lib/ui/preview/controls/ViewerToolbar.svelte';
  import type { Outline } from '../table-service';
  import { CONDITIONS, entriesOf, takesValue } from '../view/settings';
  import type { CellEditor } from './cell-editor.svelte';
  import FilterButton from './FilterButton.svelte';
  import type { GridState } from './grid-state.svelte';
  import TableFind from './TableFind.svelte';
  import TableMenu from './TableMenu.svelte';

  const { grid, outline, editor }: { grid: GridState; outline: Outline; editor?: CellEditor } = $props();

  const filters = $derived(entriesOf(grid.settings.filters));
</script>

<ViewerToolbar>
  <div class="flex items-center">
    <FilterButton {grid} {outline} />
    <CopyButton label="Copy cells" text={() => grid.selectedText()} />
    <TableMenu {grid} {outline} />
    {#if editor?.undo}
      <IconButton icon={Undo2} size="sm" label="Undo cell edit" onclick={() => editor.takeBack()} />
    {/if}
  </div>
  <TableFind {grid} />
  {#if filters.length > 0}
    <div class="flex w-full flex-wrap gap-1">
      {#each filters as [column, { condition, value }] (column)}
        {const label = $derived(
          `${outline.columns[column]?.name} ${CONDITIONS[condition]} ${takesValue(condition) ? value : ''}`.trim(),
        )}
        <Button
          size="sm"
          class="max-w-full"
          aria-label="Remove the filter {label}"
          onclick={() => grid.setFilter(column, undefined)}
        >
          <span class="truncate text-xs">{label}</span><X size={12} />
        </Button>
      {/each}
    </div>
  {/if}
</ViewerToolbar>
