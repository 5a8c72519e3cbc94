<!-- @component The files and the reference that went with a message. -->
<script lang="ts">
  import { isReference, type Attachment } from '$lib/domain/conversation/events';
  import AttachmentChip from '../files/AttachmentChip.svelte';
  import ReferenceChip from '../files/ReferenceChip.svelte';
  import type { ConversationView } from '../state/view.svelte';
  import { sentWarnings } from './sent-warnings';

  const { view, attachments = [] }: { view: ConversationView; attachments?: Attachment[] } = $props();

  const warnings = $derived(sentWarnings(attachments, view.modelInfo));
</script>

{#if attachments.length > 0}
  <ul class="flex max-w-full flex-wrap items-end justify-end gap-1.5">
    {#each attachments as attachment, index (index)}
      {const { file, path, size, rows } = $derived(attachment)}
      {#if isReference(attachment)}
        <li class="min-w-0"><ReferenceChip {view} reference={attachment} /></li>
      {:else if !file || file !== attachments[index - 1]?.file}
        <!-- A document's scanned pages follow it as attachments of their own, and share its chip. -->
        <AttachmentChip
          {path}
          {rows}
          warning={warnings.get(file)}
          {...file ? { size, onview: () => view.showFile(file) } : {}}
        />
      {/if}
    {/each}
  </ul>
  {#each warnings as [file, warning] (file)}
    <p class="max-w-full text-end text-xs wrap-anywhere text-warning">{warning}</p>
  {/each}
{/if}
