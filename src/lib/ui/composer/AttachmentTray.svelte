<!-- @component The files that wait in the composer, and what the user should know before sending them. -->
<script lang="ts">
  import { warningsFor } from '$lib/workspace/attachments';
  import AttachmentChip from '../files/AttachmentChip.svelte';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import type { Attachments } from './attachments.svelte';

  const { attachments }: { attachments: Attachments } = $props();

  const { files, prepared } = $derived(attachments);
  const warnings = $derived(warningsFor(prepared, attachments.model));

  $effect(() => {
    if (prepared.length < files.length) attachments.read();
  });
</script>

<div class="max-h-60 space-y-2 overflow-y-auto px-2 pt-2">
  <ul aria-label="Attachments" class="flex flex-wrap gap-1.5 empty:hidden">
    {#each files as file (file.id)}
      {const ready = $derived(prepared.find((each) => each.file.id === file.id))}
      <AttachmentChip
        path={file.path}
        size={file.revision.size}
        rows={ready?.kind === 'table' ? ready.rows : undefined}
        busy={!ready}
        onview={() => attachments.view.showFile(file.id)}
        onremove={() => attachments.remove(file)}
      />
    {/each}
    {#each attachments.arriving as name, index (index)}<AttachmentChip path={name} busy />{/each}
  </ul>
  {#if attachments.refusals.length > 0}
    <Notice kind="error">
      {#each attachments.refusals as refusal, index (index)}<p>{refusal}</p>{/each}
      {#snippet actions()}<Button size="sm" onclick={() => (attachments.refusals = [])}>
          Dismiss
        </Button>{/snippet}
    </Notice>
  {/if}
  {#if warnings.length > 0}
    <Notice kind="warning">
      {#each warnings as warning, index (index)}<p>{warning}</p>{/each}
    </Notice>
  {/if}
</div>
