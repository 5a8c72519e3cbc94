<!-- @component A file that the editor cannot take: a picture, a document, or text that is too large or not UTF-8. -->
<script lang="ts">
  import { isPicture } from '$lib/domain/file-kinds';
  import { MAX_EDITABLE_BYTES } from '$lib/domain/files';
  import FileContent from '../files/FileContent.svelte';
  import Button from '../kit/Button.svelte';
  import { formatBytes } from '../kit/format';
  import { attempt } from '../kit/toast';
  import Bar from './Bar.svelte';
  import { askToPrune, canPrune } from './commands';
  import type { OpenFile } from './open-file.svelte';

  const { open }: { open: OpenFile } = $props();

  const { binary, size, hash } = $derived(open.file.revision);
</script>

{#if !isPicture(open.file.path)}
  <Bar>
    <p class="text-muted">
      <span class="font-medium text-ink">Read-only.</span>
      {#if binary}
        Only UTF-8 text can be edited.
      {:else}
        It has {formatBytes(size)}, and the editor takes up to {MAX_EDITABLE_BYTES / 2 ** 20} MiB.
      {/if}
    </p>
    {#snippet actions()}
      {#if canPrune(open)}
        <Button size="sm" onclick={() => attempt(() => askToPrune(open))}>Prune old revisions</Button>
      {/if}
    {/snippet}
  </Bar>
{/if}
<div class="flex min-h-0 grow basis-0 flex-col">
  {#key hash}<FileContent
      workspace={open.workspace}
      file={open.file}
      place={open.view.place}
      onopen={(path) => open.follow(path)}
    />{/key}
</div>
