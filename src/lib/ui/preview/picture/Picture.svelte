<script lang="ts">
  import { dataUrl } from '$lib/base/data-url';
  import Notice from '../kit/Notice.svelte';

  const { path, content, mediaType }: { path: string; content: BlobPart; mediaType: string } = $props();

  let broken = $state('');
</script>

<div class="grid min-h-full place-items-center p-4">
  {#await dataUrl(content, mediaType) then src}
    {#if src === broken}
      <Notice kind="warning">{path} cannot be shown as a picture.</Notice>
    {:else}
      <img {src} alt={path} class="max-w-full rounded-lg bg-white" onerror={() => (broken = src)} />
    {/if}
  {/await}
</div>
