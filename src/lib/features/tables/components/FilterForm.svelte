<!-- @component Sets the filter of one column, at first the active one. The rows follow as the user types. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Select from '$lib/ui/kit/fields/Select.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import type { Outline } from '../table-service';
  import { CONDITIONS, takesValue, type Filter } from '../view/settings';
  import type { GridState } from './grid-state.svelte';

  const { grid, outline, ondone }: { grid: GridState; outline: Outline; ondone: () => void } = $props();

  const conditions = Object.entries(CONDITIONS).map(([value, label]) => ({
    value: value as Filter['condition'],
    label,
  }));
  const columns = $derived(outline.columns.map(({ name }, index) => ({ value: String(index), label: name })));
  let column = $state(untrack(() => grid.active?.column ?? 0));
  let filter = $state.raw(untrack(() => filterOf(column)));

  function filterOf(index: number): Filter {
    const condition = outline.columns[index]?.numeric ? 'atLeast' : 'contains';
    return grid.settings.filters[index] ?? { condition, value: '' };
  }

  function choose(index: string): void {
    column = Number(index);
    filter = filterOf(column);
  }

  function change(changes: Partial<Filter>): void {
    filter = { ...filter, ...changes };
    grid.setFilter(column, filter.value.trim() || !takesValue(filter.condition) ? filter : undefined);
  }
</script>

<div class="flex w-64 flex-col gap-2">
  <Select label="Column" options={columns} bind:value={() => String(column), choose} />
  <Select
    label="Condition"
    options={conditions}
    bind:value={() => filter.condition, (condition) => change({ condition })}
  />
  {#if takesValue(filter.condition)}
    <TextField
      label="Value"
      autofocus
      bind:value={() => filter.value, (value) => change({ value })}
      onenter={ondone}
    />
  {/if}
</div>
