<script lang="ts">
  import { dataUrl } from '$lib/base/data-url';
  import { mediaTypeOf } from '$lib/domain/file-kinds';
  import type { MarkdownHost } from './host';

  const props: { path: string; alt: string; host: MarkdownHost } = $props();

  const path = $derived(props.path);
  const host = $derived(props.host);
  const address = $derived(host.readFile?.(path).then((file) => file && dataUrl(file, mediaTypeOf(path))));
</script>

{#snippet standIn(note = '')}
  <span class="text-muted" title={path}>{props.alt || path}{note}</span>
{/snippet}

{#await address}
  {@render standIn()}
{:then src}
  {#if src}<img {src} alt={props.alt} class="bg-white" />{:else}{@render standIn(
      address && ' (file not found)',
    )}{/if}
{:catch}
  {@render standIn()}
{/await}
