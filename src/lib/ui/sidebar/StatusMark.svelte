<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Hand from '@lucide/svelte/icons/hand';
  import type { ConversationRow } from '$lib/domain/conversation/conversation';
  import type { RunState } from '$lib/domain/run';
  import Spinner from '../kit/Spinner.svelte';

  const { id, row, run }: { id: string; row: ConversationRow; run?: RunState } = $props();

  const status = $derived.by(() => {
    if (run) return run.activity ? 'Running' : 'Waiting for you';
    if (row.waiting) return 'Waiting for you';
    if (row.failed) return 'Failed';
    return row.unread ? 'Unread' : undefined;
  });
</script>

{#if status}
  <span
    {id}
    role="img"
    aria-label={status}
    title={status}
    class="grid size-4 shrink-0 place-items-center text-accent"
  >
    {#if status === 'Running'}
      <Spinner />
    {:else if status === 'Waiting for you'}
      <Hand size={14} class="text-warning" />
    {:else if status === 'Failed'}
      <CircleAlert size={14} class="text-danger" />
    {:else}
      <span class="size-2 rounded-full bg-accent"></span>
    {/if}
  </span>
{:else}
  <span {id} hidden></span>
{/if}
