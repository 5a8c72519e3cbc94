<script lang="ts">
  import type { MarkdownHost } from './host';
  import { imageAddress } from '$lib/markdown/images';

  const props: { path: string; alt: string; host: MarkdownHost } = $props();

  const path = $derived(props.path);
  const host = $derived(props.host);
  const address = $derived(imageAddress(path, host.readFile?.(path)));
</script>

{#snippet standIn()}
  <span class="text-muted" title={path}>{props.alt || path}</span>
{/snippet}

{#await address}
  {@render standIn()}
{:then src}
  {#if src}<img {src} alt={props.alt} />{:else}{@render standIn()}{/if}
{:catch}
  {@render standIn()}
{/await}
