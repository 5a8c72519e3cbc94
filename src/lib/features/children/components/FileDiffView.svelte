<script lang="ts">
  import Chip from '$lib/ui/kit/Chip.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import type { FileDiff } from '../copies/patch';

  const { diff, open }: { diff: FileDiff; open: boolean } = $props();

  const MAX_SHOWN_LINES = 600;
  const LOOKS: Record<string, string> = {
    '+': 'bg-soft',
    '-': 'bg-danger-soft',
    '@': 'text-muted',
    '\\': 'text-muted',
  };

  let shown = $derived(open);
  const lines = $derived(diff.lines ?? []);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
</script>

<details bind:open={shown} class="overflow-hidden rounded-xl border">
  <summary
    class="flex min-h-9 cursor-pointer items-center gap-2 bg-side px-3 -outline-offset-2 touch:min-h-11"
  >
    <span class="truncate font-medium">{diff.path}</span>
    {#if !diff.before}<Chip>New</Chip>{:else if !diff.after}<Chip>Deleted</Chip>{/if}
    <span class="ms-auto shrink-0 text-xs tabular-nums">
      {#if diff.lines}
        <span class="text-accent">+{count('+')}</span> <span class="text-danger">−{count('-')}</span>
      {:else}
        <span class="text-muted">Not text, so not in a patch</span>
      {/if}
    </span>
  </summary>
  {#if shown && lines.length > 0}
    <div class="border-t py-1 font-mono text-[12.5px]/5 wrap-anywhere whitespace-pre-wrap">
      {#each lines.slice(0, MAX_SHOWN_LINES) as line, index (index)}
        <div class={['px-3', LOOKS[line.charAt(0)]]}>{line}</div>
      {/each}
    </div>
    {#if lines.length > MAX_SHOWN_LINES}
      <p class="border-t px-3 py-2 text-muted">
        The patch has {formatCount(lines.length - MAX_SHOWN_LINES, 'more line')}.
      </p>
    {/if}
  {/if}
</details>
