<!-- @component Lists the held changes of every run, even if its script or reply is no longer shown. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
  import type { Session } from '$lib/workspace/session';
  import { headingOf } from '../unkept-heading';
  import KeepFiles from './KeepFiles.svelte';

  const { session }: { session: Session } = $props();
  const all = $derived(UnsavedChanges.of(session).all);
  const opened: Record<string, boolean> = $state({});
</script>

{#each new Set($all.map(headingOf)) as heading (heading)}
  {const offers = $derived($all.filter((offer) => headingOf(offer) === heading))}
  {const open = $derived(opened[heading] ?? false)}
  <button type="button" class="row text-muted" aria-expanded={open} onclick={() => (opened[heading] = !open)}>
    <ChevronRight class={['transition-transform', open && 'rotate-90']} />
    <span class="grow">{heading}</span>
    <span aria-hidden="true" class="text-xs tabular-nums">{offers.length}</span>
  </button>
  {#if open}
    <div class="max-h-[40dvh] space-y-2 overflow-y-auto p-1">
      {#each offers as { id } (id)}<KeepFiles {session} {id} />{/each}
    </div>
  {/if}
{/each}
