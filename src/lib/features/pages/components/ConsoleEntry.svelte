<script lang="ts">
  import type { SourceLocation } from '$lib/sandbox/preview/messages';
  import Chip from '$lib/ui/kit/Chip.svelte';
  import type { ConsoleLine } from '../console-log';

  interface Props {
    line: ConsoleLine;
    /** Shows only the text's start, on one line. */
    brief: boolean;
    onlocation?: (location: SourceLocation) => void;
  }

  const COLOURS = { log: '', warn: 'text-warning', error: 'text-danger' };
  const NAMES = { log: '', warn: 'Warning: ', error: 'Error: ' };

  const { line, brief, onlocation }: Props = $props();
  const { level, text, count, location } = $derived(line);
</script>

<div
  data-level={level}
  class={['flex items-baseline gap-x-3 font-mono leading-5', !brief && 'flex-wrap border-t px-4 py-1']}
>
  <!-- prettier-ignore -->
  <p
    dir="ltr"
    class={[
      'min-w-0 grow',
      brief ? 'truncate' : 'basis-56 wrap-anywhere whitespace-pre-wrap',
      COLOURS[level] || (brief && 'text-muted'),
    ]}
  ><span class="sr-only select-none">{NAMES[level]}</span>{text}</p>
  {#if count > 1}<Chip class="tabular-nums" title="Logged {count} times">×{count}</Chip>{/if}
  {#if location && !brief}
    {const label = $derived(`${location.path}, line ${location.line}`)}
    {#if onlocation}
      <button
        type="button"
        class="link text-start wrap-anywhere touch:min-h-11"
        onclick={() => onlocation(location)}>{label}</button
      >
    {:else}
      <span class="wrap-anywhere text-muted">{label}</span>
    {/if}
  {/if}
</div>
