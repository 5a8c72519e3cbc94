<!-- @component The name and the text of the active cell. A press on the text shows all of it. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import Popover from '$lib/ui/kit/overlays/Popover.svelte';
  import { cellName } from '$lib/workspace/formats/xlsx/references';
  import type { Position } from '../view/position';
  import type { CellEditor } from './cell-editor.svelte';
  import type { GridState } from './grid-state.svelte';

  const { grid, editor, position }: { grid: GridState; editor?: CellEditor; position: Position } = $props();

  let cell = $state.raw<{ name: string; text: string }>();

  $effect(() => {
    const asked = position;
    return grid.ask(
      (service) => service.cell(asked),
      ({ row, text }) => (cell = row < 0 ? undefined : { name: cellName(row, asked.column), text }),
    );
  });
</script>

<div class="flex min-w-0 grow items-center gap-2">
  {#if cell}
    <span class="shrink-0 font-medium">{cell.name}</span>
    {#if cell.text.trim()}
      {const { name, text } = $derived(cell)}
      <Popover label="Cell {name}" side="top" class="max-w-md p-3">
        {#snippet trigger(props)}
          <button
            type="button"
            class="min-w-0 truncate text-ink touch:min-h-11"
            title="Show the whole text"
            {...props}
          >
            {text.slice(0, 300)}
          </button>
        {/snippet}
        <p class="wrap-anywhere whitespace-pre-wrap">{text}</p>
      </Popover>
    {/if}
  {/if}
  {#if editor?.canEdit(position)}
    <IconButton
      icon={Pencil}
      size="sm"
      label="Edit cell"
      class="ms-auto"
      onclick={() => editor.start(position)}
    />
  {/if}
</div>
