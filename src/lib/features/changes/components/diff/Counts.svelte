<script lang="ts">
  import { formatCount } from '$lib/ui/kit/format';
  import type { LineCount } from './line-counts.svelte';

  const { count }: { count?: LineCount } = $props();
</script>

{#if count && count.added + count.removed > 0}
  <span
    role="img"
    aria-label="{formatCount(count.added, 'line')} added, {formatCount(count.removed)} removed"
    class="flex shrink-0 gap-1.5 text-xs font-normal tabular-nums"
  >
    {#if count.added > 0}<span class="text-accent">+{formatCount(count.added)}</span>{/if}
    {#if count.removed > 0}<span class="text-danger">−{formatCount(count.removed)}</span>{/if}
  </span>
{/if}
