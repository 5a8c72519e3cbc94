<script lang="ts">
  import { mediaTypeOf } from '$lib/domain/file-kinds';
  import type { BytesViewerProps } from '../feature';
  import Picture from './Picture.svelte';

  const { path, bytes }: BytesViewerProps = $props();
</script>

<Picture {path} content={bytes} mediaType={mediaTypeOf(path)} />
