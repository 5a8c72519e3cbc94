<script lang="ts">
  import { onDestroy } from 'svelte';
  import { isHeic, type Bytes } from '$lib/base/bytes';
  import { dataUrl } from '$lib/base/data-url';
  import { mediaTypeOf } from '$lib/domain/file-kinds';
  import { mismatchOf } from '$lib/workspace/formats/true-format';
  import Picture from './picture/Picture.svelte';
  import type { BytesViewerProps } from './viewer-types';

  const { path, read, onfail }: BytesViewerProps = $props();

  const mediaType = $derived(mediaTypeOf(path));
  const isSvg = $derived(mediaType.includes('svg'));
  let blobUrl = '';

  /** What to say if the browser cannot draw the picture. */
  async function failureFor(bytes: Bytes): Promise<string> {
    if (isHeic(bytes)) return 'It is a HEIC photo, which this browser cannot read. Save it as JPEG or PNG.';
    const mismatch = isSvg ? undefined : await mismatchOf(bytes, 'a picture');
    return mismatch ?? 'It is damaged, or is not a picture that this browser can read.';
  }

  async function load(): Promise<{ src: string; failure: string }> {
    const bytes = await read();
    const failure = await failureFor(bytes);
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
