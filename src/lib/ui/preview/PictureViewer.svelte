<script lang="ts">
  import { mediaTypeOf } from '$lib/domain/file-kinds';
  import Picture from './Picture.svelte';
  import type { BytesViewerProps } from './viewer-types';

  const { path, bytes }: BytesViewerProps = $props();
</script>

<Picture {path} content={bytes} mediaType={mediaTypeOf(path)} />
