<script lang="ts">
  import type { ContextUse } from '$lib/agent/compaction/measure';
  import { formatCount } from '../kit/format';
  import Progress from '../kit/Progress.svelte';

  const { use, size }: { use: ContextUse; size: number | undefined } = $props();
</script>

<div class="space-y-2">
  <p class="flex justify-between gap-3 tabular-nums">
    <span>
      {formatCount(use.used)}
      {size ? `of ${formatCount(size)}` : ''} tokens
      {#if use.estimated}<span class="text-muted">(estimated)</span>{/if}
    </span>
    {#if size}<span class="font-medium">{Math.round((use.used / size) * 100)}%</span>{/if}
  </p>
  {#if size}<Progress label="Context window" value={use.used} max={size} />{/if}
</div>
