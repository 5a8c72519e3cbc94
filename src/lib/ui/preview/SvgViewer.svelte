<script lang="ts">
  import { dataUrl } from '$lib/base/data-url';
  import Picture from './picture/Picture.svelte';
  import type { TextViewerProps } from './viewer-types';

  const { path, text }: TextViewerProps = $props();

  // The last drawing stays until the next is ready, so that an edit keeps the zoom.
  let src = $state<string>();
  const failure = $derived(
    text.trim() ? 'It is not valid SVG. Look for an unclosed tag, or a missing xmlns.' : 'It is empty.',
  );

  $effect(() => {
    let current = true;
    void dataUrl(text, 'image/svg+xml').then((url) => current && (src = url));
    return () => (current = false);
  });
</script>

{#if src}<Picture {src} alt={path} kind="vector" {failure} />{/if}
