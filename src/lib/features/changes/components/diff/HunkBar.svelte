<!-- @component The row above a hunk, or in the place of unchanged lines that are hidden. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down-from-line';
  import ArrowUp from '@lucide/svelte/icons/arrow-up-from-line';
  import Unfold from '@lucide/svelte/icons/unfold-vertical';
  import type { Snippet } from 'svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import type { BarRow, Range } from '../../rows';

  interface Props {
    row: BarRow;
    /** The number of old lines. */
    length: number;
    onreveal: (range: Range) => void;
    children: Snippet;
  }

  const { row, length, onreveal, children }: Props = $props();

  const STEP = 20;
  const [from, to] = $derived(row.hidden ?? [0, 0]);
</script>

<div class="flex min-h-8 items-center gap-1 bg-side ps-1.5 pe-2 text-muted select-none">
  {#if row.hidden}
    <div class="flex" data-repeats>
      {#if to - from <= STEP}
        <IconButton
          icon={Unfold}
          size="sm"
          label="Show {formatCount(to - from, 'unchanged line')}"
          onclick={() => onreveal([from, to])}
        />
      {:else}
        {#if from > 0}
          <IconButton
            icon={ArrowDown}
            size="sm"
            label="Show more lines below"
            onclick={() => onreveal([from, from + STEP])}
          />
        {/if}
        {#if to < length}
          <IconButton
            icon={ArrowUp}
            size="sm"
            label="Show more lines above"
            onclick={() => onreveal([to - STEP, to])}
          />
        {/if}
      {/if}
    </div>
  {/if}
  <span class="min-w-0 grow truncate ps-1.5">
    {row.hunk?.header ?? formatCount(to - from, 'unchanged line')}
  </span>
  <div class="flex shrink-0 items-center font-sans">{@render children()}</div>
</div>
