<!-- @component Asks how a column is meant, where its numbers or dates can be read in two ways. -->
<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import type { Ambiguity } from '../view/column-reader';
  import type { Notation } from '../view/settings';
  import type { GridState } from './grid-state.svelte';

  const { grid, ambiguity, name }: { grid: GridState; ambiguity: Ambiguity; name?: string } = $props();

  const ANSWERS: Record<keyof Notation, [label: string, Notation][]> = {
    decimalMark: [
      ['Like 1,234.5', { decimalMark: 'point' }],
      ['Like 1.234,5', { decimalMark: 'comma' }],
    ],
    dateOrder: [
      ['Day first', { dateOrder: 'dayFirst' }],
      ['Month first', { dateOrder: 'monthFirst' }],
    ],
  };
</script>

<div role="alert" class="flex shrink-0 flex-wrap items-center gap-2 border-t bg-warning-soft px-3 py-1.5">
  <p class="grow basis-48 text-xs wrap-anywhere">
    “{ambiguity.example}” can be read in two ways. How is the column “{name}” written?
  </p>
  {#each ANSWERS[ambiguity.about] as [label, notation] (label)}
    <Button size="sm" onclick={() => grid.setNotation(ambiguity.column, notation)}>{label}</Button>
  {/each}
</div>
