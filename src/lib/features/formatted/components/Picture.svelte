<!-- @component An embedded picture, or one of the workspace, which is read again when its file changes. -->
<script lang="ts">
  import type { EditorView } from '@codemirror/view';
  import { filePath } from '$lib/markdown/addresses';
  import FileImage from '$lib/ui/markdown/FileImage.svelte';
  import { formattedFile } from './view/file';
  import { picturesAhead, versionOf } from './view/pictures-ahead';

  const { address, alt, editor }: { address: string; alt: string; editor: EditorView } = $props();

  const { workspace, host } = $derived(editor.state.facet(formattedFile));
  const files = $derived(workspace.files);
  const path = $derived(filePath(address));
  const version = $derived($files && versionOf(editor.state, address));
  const ready = $derived(version && editor.plugin(picturesAhead)?.sourceOf(version));
  let loaded = $state<string>();
  const settle = (): void => void (loaded = version);
</script>

<span
  class={[version && !ready && version !== loaded && 'cm-picture-loading']}
  onloadcapture={settle}
  onerrorcapture={settle}
>
  {#if path && !ready}
    {#key version}<FileImage {path} {alt} {host} />{/key}
  {:else}
    <img src={ready || address} {alt} class="bg-white" />
  {/if}
</span>
