<!-- @component Under a check's line: the downloads that it waits for, and then its screenshot. -->
<script lang="ts">
  import Maximize2 from '@lucide/svelte/icons/maximize-2';
  import { engineDownloads } from '$lib/engines/store';
  import { ENGINES, type EngineId } from '$lib/engines/table';
  import BlobImage from '$lib/ui/conversation/BlobImage.svelte';
  import type { ToolViewProps } from '$lib/ui/feature';
  import Progress from '$lib/ui/kit/Progress.svelte';
  import { BLANK } from '../report';

  const { result, running }: ToolViewProps = $props();

  const image = $derived(result?.title.endsWith(BLANK) ? undefined : result?.images?.[0]);
  let isWhole = $state(false);
</script>

{#if running}
  {#each Object.entries($engineDownloads) as [id, download] (id)}
    {#if download?.share !== undefined}
      {const label = $derived(`Downloading “${ENGINES[id as EngineId].name}”`)}
      <div class="ms-6 mb-2 max-w-xs space-y-1.5">
        <p class="text-xs text-muted tabular-nums">{label}, {Math.floor(download.share * 100)}%</p>
        <Progress {label} value={download.share} />
      </div>
    {/if}
  {/each}
{:else if result && image}
  <div class="ms-6 mt-1 mb-2">
    <button
      aria-label="Whole screenshot"
      aria-expanded={isWhole}
      class="relative block max-w-full rounded-xl {isWhole ? 'cursor-zoom-out' : 'cursor-zoom-in'}"
      onclick={() => (isWhole = !isWhole)}
    >
      <BlobImage {image} alt={result.title} class={isWhole ? '' : 'h-32 w-52 object-cover object-top'} />
      {#if !isWhole}
        <span class="absolute end-1.5 bottom-1.5 rounded-md border bg-raised p-1 text-muted">
          <Maximize2 size={12} />
        </span>
      {/if}
    </button>
  </div>
{/if}
