<script lang="ts">
  import { onDestroy } from 'svelte';
  import { isHeic } from '$lib/base/bytes';
  import { dataUrl } from '$lib/base/data-url';
  import { mediaTypeOf } from '$lib/domain/file-kinds';
  import Picture from './picture/Picture.svelte';
  import type { BytesViewerProps } from './viewer-types';

  const { path, read, onfail }: BytesViewerProps = $props();

  const mediaType = $derived(mediaTypeOf(path));
  const isSvg = $derived(mediaType.includes('svg'));
  let blobUrl = '';

  async function load(): Promise<{ src: string; failure: string }> {
    const bytes = await read();
    const failure = isHeic(bytes)
      ? 'It is a HEIC photo, which this browser cannot read. Save it as JPEG or PNG.'
      : 'It is damaged, or is not a picture that this browser can read.';
    if (isSvg) return { src: await dataUrl(bytes, mediaType), failure };
    // A large photo as a data URL would freeze the page.
    blobUrl = URL.createObjectURL(new Blob([bytes], { type: mediaType }));
    return { src: blobUrl, failure };
  }

  const loading = load().catch((error: unknown) => onfail(error));
  onDestroy(() => void loading.then(() => URL.revokeObjectURL(blobUrl)));
</script>

{#await loading then picture}
  {#if picture}<Picture {...picture} alt={path} kind={isSvg ? 'vector' : 'pixels'} />{/if}
{/await}
