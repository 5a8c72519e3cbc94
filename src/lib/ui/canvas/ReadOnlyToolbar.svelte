<!-- @component The bar under a file that cannot be edited. It gives the reason for a text, and holds features' controls. -->
<script lang="ts">
  import { MAX_EDITABLE_BYTES } from '$lib/domain/files';
  import Button from '../kit/Button.svelte';
  import { formatBytes } from '../kit/format';
  import { attempt } from '../kit/toast';
  import Slot from '../Slot.svelte';
  import { askToPrune, canPrune } from './commands';
  import type { OpenFile } from './open-file.svelte';

  const { open }: { open: OpenFile } = $props();

  const { binary, size } = $derived(open.file.revision);
</script>

<footer class="hidden shrink-0 flex-wrap items-center gap-x-2 border-t px-2 py-1.5 has-[*]:flex phone:py-0.5">
  <Slot name="readOnlyToolbar" props={{ open, session: open.view.session, fileId: open.id }} />
  {#if open.hasSource}
    <p class="grow basis-40 px-2 py-1.5 text-xs text-muted">
      <span class="font-medium text-ink">Read-only.</span>
      {#if binary}
        Only UTF-8 text can be edited.
      {:else}
        It has {formatBytes(size)}, and the editor takes up to {MAX_EDITABLE_BYTES / 2 ** 20} MiB.
      {/if}
    </p>
  {/if}
  {#if canPrune(open) && (open.hasSource || open.mode === 'revisions')}
    <Button size="sm" class="ms-auto" onclick={() => attempt(() => askToPrune(open))}>
      Prune old revisions
    </Button>
  {/if}
</footer>
