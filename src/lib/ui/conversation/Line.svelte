<!-- @component A collapsed line in the transcript, such as a tool call, that expands to show its details. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';
  import Spinner from '../kit/Spinner.svelte';

  interface Props {
    icon: LucideIcon;
    label: string;
    busy?: boolean;
    warns?: boolean;
    /** Follows the label. */
    badge?: Snippet;
    children: Snippet;
  }

  const { icon: Icon, label, busy = false, warns = false, badge, children }: Props = $props();
  let open = $state(false);
</script>

<div>
  <button
    aria-expanded={open}
    class={[
      'flex h-6.5 max-w-full items-center gap-2 rounded hover:text-ink touch:h-11',
      warns ? 'text-warning' : 'text-muted',
    ]}
    onclick={() => (open = !open)}
  >
    {#if busy}<Spinner />{:else}<Icon size={15} class="shrink-0" />{/if}
    <span class="truncate">{label}</span>
    {@render badge?.()}
    <ChevronRight size={13} class="shrink-0 transition-transform {open ? 'rotate-90' : ''}" />
  </button>
  {#if open}
    <div class="ms-[7px] mt-1 mb-2 flex flex-col gap-2 border-s ps-4">{@render children()}</div>
  {/if}
</div>
