<!-- @component Gives the editor of a Markdown file its rich pasting and copying. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { extendEditor } from '$lib/ui/canvas/editor/extend';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import { startConverter } from '../converter';
  import type { Destination } from '../pictures';
  import { copying } from './copying';
  import { pasting } from './pasting';

  const { open }: { open: OpenFile } = $props();

  const isMarkdown = $derived(open.language.id === 'markdown');

  $effect(() => {
    const { editor, workspace } = open;
    if (!editor || !isMarkdown) return;
    const destination = (): Destination => ({ workspace, path: open.file.path });
    return untrack(() => extendEditor(editor, [pasting(destination), copying(destination)]));
  });

  // A paste waits for the converter if it must, and reports a failure to load it.
  $effect(() => {
    if (isMarkdown && open.hasFocus) startConverter();
  });
</script>
