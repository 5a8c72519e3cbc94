<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Versions } from '$lib/domain/conversation/transcript';
  import type { Session } from '$lib/workspace/session';
  import IconButton from '../kit/IconButton.svelte';

  const { session, versions }: { session: Session; versions?: Versions } = $props();

  const show = (head?: string): void => session.conversation.meta.update({ head });
</script>

{#if versions}
  {const { ids, index } = $derived(versions)}
  <div
    role="group"
    aria-label="Versions"
    data-repeats
    class="flex items-center text-xs text-muted tabular-nums"
  >
    <IconButton
      icon={ChevronLeft}
      label="Previous version"
      size="sm"
      disabled={index === 0}
      onclick={() => show(ids[index - 1])}
    />
    {index + 1} / {ids.length}
    <IconButton
      icon={ChevronRight}
      label="Next version"
      size="sm"
      disabled={index === ids.length - 1}
      onclick={() => show(ids[index + 1])}
    />
  </div>
{/if}
