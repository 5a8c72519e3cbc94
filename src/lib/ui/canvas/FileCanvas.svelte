<script lang="ts">
  import Chip from '$lib/ui/kit/Chip.svelte';
  import Editor from './Editor.svelte';
  import History from './History.svelte';
  import type { OpenFile } from './open-file.svelte';
  import PaneHeader from './PaneHeader.svelte';

  const { open }: { open: OpenFile } = $props();
</script>

<PaneHeader view={open.view}>
  <History view={open.view} />
  <Chip>Revision {open.file.revision.number}</Chip>
</PaneHeader>
{#if open.editable}<Editor {open} />{/if}
