<!-- @component Lists the unsaved changes of every stopped run, even if its script or reply is no longer shown. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
  import type { Session } from '$lib/workspace/session';
  import KeepFiles from './KeepFiles.svelte';

  const { session }: { session: Session } = $props();
  const offers = $derived(UnsavedChanges.of(session).all);
  let open = $state(false);
</script>

{#if $offers.length > 0}
  <button type="button" class="row text-muted" aria-expanded={open} onclick={() => (open = !open)}>
    <ChevronRight class={['transition-transform', open && 'rotate-90']} />
    <span class="grow">From stopped runs</span>
    <span aria-hidden="true" class="text-xs tabular-nums">{$offers.length}</span>
  </button>
  {#if open}
    <div class="max-h-[40dvh] space-y-2 overflow-y-auto p-1">
      {#each $offers as { id } (id)}<KeepFiles {session} {id} />{/each}
    </div>
  {/if}
{/if}
