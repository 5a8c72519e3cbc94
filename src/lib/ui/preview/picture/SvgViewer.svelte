<script lang="ts">
  import Picture from './Picture.svelte';
  import type { TextViewerProps } from './viewer-types';

  const { path, text }: TextViewerProps = $props();
</script>

<Picture {path} content={text} mediaType="image/svg+xml" />
