<!-- @component A file that the editor cannot take: a picture, a document, or text that is too large or not UTF-8. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import FileContent from '../files/FileContent.svelte';
  import type { OpenFile } from './open-file.svelte';
  import { setPreviewedFile } from './previewed-file';

  const { open }: { open: OpenFile } = $props();

  setPreviewedFile(untrack(() => open));
</script>

{#key `${open.file.path} ${open.file.revision.hash}`}
  <FileContent
    workspace={open.workspace}
    file={open.file}
    place={open.place}
    sink={open.sink}
    asText={open.mode === 'editor'}
    onopen={(path, place) => open.follow(path, place)}
  />
{/key}
