<!-- @component The files that wait in the composer, and what the user should know before sending them. -->
<script lang="ts">
  import { warningsByFile } from '$lib/workspace/attachments';
  import AttachmentChip from '../files/AttachmentChip.svelte';
  import Button from '../kit/Button.svelte';
  import { formatCount } from '../kit/format';
  import Notice from '../kit/Notice.svelte';
  import type { Attachments } from './attachments.svelte';

  const { attachments }: { attachments: Attachments } = $props();

  const { files, prepared } = $derived(attachments);
  const warnings = $derived(warningsByFile(prepared, attachments.model));
  /** Files with a warning come first, where they are in sight. */
  const listed = $derived(files.toSorted((a, b) => Number(warnings.has(b.id)) - Number(warnings.has(a.id))));

  $effect(() => {
    if (prepared.length < files.length) attachments.read();
  });
</script>

<!-- The chips and each notice scroll by themselves, so that no number of files can push a notice out of sight. -->
<div class="flex max-h-[45dvh] flex-col gap-2 px-2 pt-2">
  <ul
    aria-label="Attachments"
    class="flex max-h-36 min-h-10 shrink-[4] flex-wrap gap-1.5 overflow-y-auto empty:hidden"
  >
    {#each listed as file (file.id)}
      {const ready = $derived(prepared.find((each) => each.file.id === file.id))}
      <AttachmentChip
        path={file.path}
        size={file.revision.size}
        rows={ready?.kind === 'table' ? ready.rows : undefined}
        busy={!ready}
        warning={warnings.get(file.id)}
        onview={() => attachments.view.showFile(file.id)}
        onremove={() => attachments.remove(file)}
      />
    {/each}
    {#each attachments.arriving as name, index (index)}<AttachmentChip path={name} busy />{/each}
  </ul>
  {#if attachments.refusals.length > 0}
    <Notice kind="error" class="min-h-10 overflow-y-auto">
      {#each attachments.refusals as refusal, index (index)}<p>{refusal}</p>{/each}
      {#snippet actions()}<Button size="sm" onclick={() => (attachments.refusals = [])}>
          Dismiss
        </Button>{/snippet}
    </Notice>
  {/if}
  {#if warnings.size > 0}
    <Notice
      kind="warning"
      class="min-h-10 overflow-y-auto"
      title={warnings.size > 1
        ? `The model cannot be given ${formatCount(warnings.size, 'file')} in full`
        : undefined}
    >
      {#each warnings as [id, warning] (id)}<p class="not-first:mt-1">{warning}</p>{/each}
    </Notice>
  {/if}
</div>
