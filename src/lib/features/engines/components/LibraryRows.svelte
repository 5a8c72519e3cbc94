<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { engineDownloads, type EngineStatus } from '$lib/engines/store';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatBytes } from '$lib/ui/kit/format';
  import EngineRow from './EngineRow.svelte';

  interface Props {
    libraries: EngineStatus[];
    ondownload(libraries: EngineStatus[]): void;
    onremove(libraries: EngineStatus[]): void;
  }

  const { libraries, ondownload, onremove }: Props = $props();
  const unstored = $derived(libraries.filter(({ state }) => state !== 'stored'));
  const bytes = $derived(libraries.reduce((sum, library) => sum + library.bytes, 0));
  const action = $derived(
    unstored.length > 0
      ? { label: 'Download', icon: Download, run: () => ondownload(unstored) }
      : { label: 'Remove', icon: Trash, run: () => onremove(libraries) },
  );
  const hasFailure = $derived(unstored.some(({ id }) => $engineDownloads[id]?.error));
  let open = $state(false);

  // A failure shows in its library's row.
  $effect(() => {
    if (hasFailure) open = true;
  });
</script>

<li>
  <div class="flex items-center gap-3 px-3 pt-3">
    <div class="min-w-0 grow">
      <p class="font-medium">Libraries for apps</p>
      <p class="text-muted">React, Tailwind, charts and the other libraries that a page can use offline.</p>
      <p class="text-xs text-muted tabular-nums">
        {formatBytes(bytes)} ·
        <span class={{ 'text-accent': unstored.length === 0 }}>
          {libraries.length - unstored.length} of {libraries.length} stored
        </span>
      </p>
    </div>
    <Button icon={action.icon} aria-label="{action.label} libraries for apps" onclick={action.run}>
      {action.label}
    </Button>
  </div>
  <details bind:open>
    <summary class="cursor-pointer p-3 text-muted">Show each library</summary>
    <ul aria-label="Libraries for apps" class="divide-y border-t pl-4">
      {#each libraries as engine (engine.id)}
        <EngineRow {engine} ondownload={() => ondownload([engine])} onremove={() => onremove([engine])} />
      {/each}
    </ul>
  </details>
</li>
