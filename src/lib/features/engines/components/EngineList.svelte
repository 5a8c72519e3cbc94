<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { onMount } from 'svelte';
  import {
    listEngines,
    removeEngine,
    requireEngine,
    watchEngines,
    type EngineStatus,
  } from '$lib/engines/store';
  import { ENGINES } from '$lib/engines/table';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatBytes } from '$lib/ui/kit/format';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import EngineRow from './EngineRow.svelte';
  import LibraryRows from './LibraryRows.svelte';

  const listing = new Job();
  let engines = $state.raw<EngineStatus[]>();
  const unstored = $derived(engines?.filter(({ state }) => state !== 'stored') ?? []);
  const removable = $derived(engines?.filter(({ state }) => state !== 'absent') ?? []);
  const libraries = $derived(engines?.filter(({ id }) => ENGINES[id].isPageLibrary) ?? []);
  const bytesOf = (list: EngineStatus[]): number => list.reduce((sum, { bytes }) => sum + bytes, 0);

  function refresh(): void {
    void listing.run(async (signal) => {
      const found = await listEngines();
      if (!signal.aborted) engines = found;
    });
  }

  // Each row shows its own failure.
  const download = (list: EngineStatus[]): unknown =>
    Promise.allSettled(list.map(({ id }) => requireEngine(id)));
  const remove = (list: EngineStatus[]): unknown =>
    attempt(() => Promise.all(list.map(({ id }) => removeEngine(id))));

  onMount(() => {
    refresh();
    return watchEngines(refresh);
  });
</script>

{#if listing.error}
  <Notice kind="error">The engines could not be listed: {listing.error}</Notice>
{:else if engines}
  <ul aria-label="Engines" class="divide-y rounded-xl border">
    {#each engines.filter((engine) => !libraries.includes(engine)) as engine (engine.id)}
      <EngineRow {engine} ondownload={() => download([engine])} onremove={() => remove([engine])} />
    {/each}
    <LibraryRows {libraries} ondownload={download} onremove={remove} />
  </ul>
  <div class="flex flex-wrap items-center gap-2">
    <Button icon={Download} disabled={unstored.length === 0} onclick={() => download(unstored)}>
      Download all
    </Button>
    <Button icon={Trash} disabled={removable.length === 0} onclick={() => remove(removable)}>
      Remove all
    </Button>
    <span class="text-xs text-muted">
      {unstored.length > 0 ? `${formatBytes(bytesOf(unstored))} not stored yet` : 'All engines work offline'}
    </span>
  </div>
{/if}
