<script lang="ts">
  import Funnel from '@lucide/svelte/icons/funnel';
  import Button from '$lib/ui/kit/Button.svelte';
  import Popover from '$lib/ui/kit/overlays/Popover.svelte';
  import type { Outline } from '../table-service';
  import FilterForm from './FilterForm.svelte';
  import type { GridState } from './grid-state.svelte';

  const { grid, outline }: { grid: GridState; outline: Outline } = $props();
</script>

<Popover label="Filter rows">
  {#snippet trigger(props)}
    <Button variant="ghost" size="sm" icon={Funnel} {...props}>
      <span>Filter <span class="@max-md:sr-only">rows</span></span>
    </Button>
  {/snippet}
  {#snippet children(close)}<FilterForm {grid} {outline} ondone={close} />{/snippet}
</Popover>
