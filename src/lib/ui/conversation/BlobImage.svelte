<script lang="ts">
  import { messageOf } from '$lib/base/errors';
  import type { ImageRef } from '$lib/domain/conversation/events';
  import { getApp } from '../state/app-context';

  interface Props {
    image: ImageRef;
    alt: string;
    /** Replaces the default size and margin. */
    class?: string;
  }

  const { image, alt, class: size = 'my-2 max-h-96' }: Props = $props();

  const { blobs } = getApp().store;
  const loading = $derived(blobs.get(image.hash));

  /** The address is revoked once the picture has loaded, so an SVG can never be opened as a page of the app. */
  function show(element: HTMLImageElement, blob: Blob): void {
    const url = URL.createObjectURL(blob);
    element.onload = element.onerror = () => URL.revokeObjectURL(url);
    element.src = url;
  }
</script>

{#await loading then bytes}
  <img
    {@attach (element) => show(element, new Blob([bytes], { type: image.mediaType }))}
    {alt}
    class="max-w-full rounded-xl border bg-white {size}"
  />
{:catch error}
  <p class="text-muted">{messageOf(error)}</p>
{/await}
