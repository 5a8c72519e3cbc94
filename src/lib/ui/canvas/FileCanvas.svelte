<script lang="ts">
  import Console from '$lib/ui/console/Console.svelte';
  import RunButton from '$lib/ui/console/RunButton.svelte';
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
  <span class="ms-auto"><RunButton session={open.view.session} fileId={open.file.id} /></span>
</PaneHeader>
{#if open.editable}<Editor {open} />{/if}
<Console session={open.view.session} fileId={open.file.id} />
