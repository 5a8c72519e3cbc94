<!-- @component An embedded picture, or one of the workspace, which is read again when its file changes. -->
<script lang="ts">
  import type { EditorView } from '@codemirror/view';
  import { filePath } from '$lib/markdown/addresses';
  import FileImage from '$lib/ui/markdown/FileImage.svelte';
  import { resolveLink } from '$lib/ui/preview/markdown-host';
  import { fileAt } from '$lib/workspace/files/lookup';
  import { formattedFile } from './view/file';

  const { address, alt, editor }: { address: string; alt: string; editor: EditorView } = $props();

  const { workspace, host, path: from } = $derived(editor.state.facet(formattedFile));
  const files = $derived(workspace.files);
  const path = $derived(filePath(address));
  const hash = $derived($files && path && fileAt(workspace, resolveLink(path, from))?.revision.hash);
</script>

{#if path}
  {#key hash}<FileImage {path} {alt} {host} />{/key}
{:else}
  <img src={address} {alt} class="bg-white" />
{/if}
