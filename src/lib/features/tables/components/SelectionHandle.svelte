<!-- @component The dot at the selection's corner, which a finger drags to select more cells. -->
<script lang="ts">
  import { dragSelection } from './grid-pointer';
  import type { GridState } from './grid-state.svelte';

  const { grid }: { grid: GridState } = $props();

  const { viewport, range } = $derived(grid);

  function extend(press: PointerEvent): void {
    if (!range) return;
    const anchor = { row: range.top, column: range.left };
    dragSelection(press, grid, (focus) => ({ anchor, focus }));
  }
</script>

{#if range && range.bottom >= viewport.drawn.top}
  <div
    class="handle"
    aria-hidden="true"
    style:top="{Math.min(viewport.rowTop(range.bottom) + viewport.rowHeight, viewport.scale.scrollHeight)}px"
    style:left="{viewport.columnLeft(range.right + 1)}px"
    onpointerdown={extend}
  ></div>
{/if}
