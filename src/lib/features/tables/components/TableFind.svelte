<script lang="ts">
  import FindField from '$lib/ui/preview/controls/FindField.svelte';
  import type { GridState } from './grid-state.svelte';

  const { grid }: { grid: GridState } = $props();

  let count = $state<number>();
  let index = $state(0);
  let searched = '';
  let stopGoing: (() => void) | undefined;

  function goTo(match: number): void {
    index = match;
    stopGoing?.();
    stopGoing = grid.ask(
      async (service) => service.match(match),
      (found) => {
        grid.foundTitle = found && 'title' in found ? found.title : undefined;
        if (found && 'title' in found) grid.selection = undefined;
        else if (found) grid.goTo(found);
      },
    );
  }

  $effect(() => {
    const { query, complete } = grid;
    count = undefined;
    if (!query) searched = '';
    if (!query || !complete) return;
    return grid.ask(
      (service) => service.find(query),
      (found) => {
        count = found;
        // A change of the table counts the matches again, but leaves the user where they are.
        if (query === searched) index = Math.max(0, Math.min(index, found - 1));
        else goTo(0);
        searched = query;
      },
    );
  });
</script>

<FindField
  bind:query={() => grid.query, (query) => (grid.query = query)}
  {count}
  {index}
  onstep={(direction) => count && goTo((index + direction + count) % count)}
/>
