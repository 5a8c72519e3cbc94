<!-- @component A file that the editor cannot take: a picture, a document, or text that is too large or not UTF-8. -->
<script lang="ts">
  import FileContent from '../files/FileContent.svelte';
  import type { OpenFile } from './open-file.svelte';

  const { open }: { open: OpenFile } = $props();
</script>

{#key `${open.file.path} ${open.file.revision.hash}`}
  <FileContent
    workspace={open.workspace}
    file={open.file}
    place={open.place}
    sink={open.sink}
    asText={open.mode === 'editor'}
    start={open.scriptsMayStart}
    onopen={(path, place) => open.follow(path, place)}
  />
{/key}
