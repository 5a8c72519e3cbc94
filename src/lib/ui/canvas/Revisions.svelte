<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { onMount } from 'svelte';
  import { restoreRevision } from '$lib/workspace/files/revisions';
  import { downloadFile, revisionReader } from '../files/file-actions';
  import RevisionList from '../files/RevisionList.svelte';
  import Button from '../kit/Button.svelte';
  import Select from '../kit/fields/Select.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import { attempt, toast } from '../kit/toast';
  import Diff from './Diff.svelte';
  import type { OpenFile } from './open-file.svelte';

  const { open }: { open: OpenFile } = $props();

  let chosenId = $state<string>();
  let otherId = $state('');
  const newestFirst = $derived(open.revisions.toReversed());
  const chosen = $derived(newestFirst.find(({ id }) => id === chosenId) ?? open.file.revision);
  const other = $derived(
    newestFirst.find(({ id }) => id === otherId) ?? newestFirst.find(({ number }) => number < chosen.number),
  );
  const options = $derived([
    { value: '', label: 'Previous' },
    ...newestFirst.map(({ id, number }) => ({ value: id, label: `Revision ${number}` })),
  ]);

  onMount(() => void attempt(() => open.workspace.checkpoint()));

  function downloadChosen(): Promise<void> {
    return downloadFile(revisionReader(open.workspace, chosen), open.file);
  }

  async function restoreChosen(): Promise<void> {
    const { number } = chosen;
    await restoreRevision(open.workspace, open.file, chosen);
    toast(`Restored revision ${number} as revision ${open.file.revision.number}`);
    open.resume();
  }
</script>

<RevisionList revisions={newestFirst} {chosen} onchoose={({ id }) => (chosenId = id)} />
<Diff {open} before={other?.hash ?? null} after={chosen.hash}>
  {#if open.isEditableAt(chosen)}
    <span aria-hidden="true" class="text-muted @max-md:hidden">Compare with</span>
    <Select label="Compare with" hideLabel class="w-38" {options} bind:value={otherId} />
  {:else}
    <span class="font-medium">Revision {chosen.number}</span>
  {/if}
  {#snippet actions()}
    <IconButton icon={Download} label="Download this revision" onclick={() => attempt(downloadChosen)} />
    <Button disabled={chosen.hash === open.file.revision.hash} onclick={() => attempt(restoreChosen)}>
      Restore
    </Button>
  {/snippet}
</Diff>
