<script lang="ts">
  import type { TextViewerProps } from '../feature';
  import Picture from './Picture.svelte';

  const { path, text }: TextViewerProps = $props();
</script>

<Picture {path} content={text} mediaType="image/svg+xml" />
