<script lang="ts">
  import { mediaTypeOf } from '$lib/domain/file-kinds';
  import Picture from './Picture.svelte';
  import type { BytesViewerProps } from './viewer-types';

  const { path, read, onfail }: BytesViewerProps = $props();
</script>

{#await read().catch(onfail) then content}
  {#if content}<Picture {path} {content} mediaType={mediaTypeOf(path)} />{/if}
{/await}
