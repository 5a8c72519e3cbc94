<script lang="ts">
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import type { MenuItem } from '$lib/ui/kit/types';
  import { ALL } from '../grid/selection';
  import type { Outline } from '../table-service';
  import { entriesOf } from '../view/settings';
  import { HEADER } from '../view/position';
  import type { GridState } from './grid-state.svelte';

  const { grid, outline }: { grid: GridState; outline: Outline } = $props();

  const { active, settings } = $derived(grid);
  const isChanged = $derived(
    !!settings.sort ||
      settings.headerRow !== undefined ||
      entriesOf({ ...settings.filters, ...settings.notations }).length > 0,
  );

  function setHeader(headerRow: number): void {
    grid.selection = undefined;
    grid.arrange({ headerRow, names: undefined });
  }

  async function useAsHeader(): Promise<void> {
    const position = active;
    if (position) setHeader((await grid.client.worker.call((service) => service.cell(position))).row);
  }

  const items: MenuItem[] = $derived([
    { label: 'Select all', onselect: () => (grid.selection = ALL) },
    { separator: true },
    {
      label: 'Use this row as the header',
      disabled: !active || active.row === HEADER,
      onselect: useAsHeader,
    },
    { label: 'Show without a header', disabled: outline.headerRow < 0, onselect: () => setHeader(-1) },
    { separator: true },
    {
      label: 'Reset the view',
      disabled: !isChanged,
      onselect: () => grid.arrange({ headerRow: undefined, sort: undefined, filters: {}, notations: {} }),
    },
  ]);
</script>

<Menu label="Table menu" size="sm" align="start" {items} />
