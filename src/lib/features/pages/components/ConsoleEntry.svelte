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

  const { line, brief, onlocation }: Props = $props();
  const { level, text, count, location } = $derived(line);
  const place = $derived(location && `${location.path}, line ${location.line}`);
</script>

<div
  data-level={level}
  class={['flex items-baseline gap-3 font-mono leading-5', !brief && 'border-t px-4 py-1 touch:py-2']}
>
  {#if level !== 'log'}<span class="sr-only select-none">{level === 'warn' ? 'Warning' : 'Error'}:</span>{/if}
  <p
    dir="ltr"
    class={['min-w-0 grow', brief ? 'truncate' : 'wrap-anywhere', COLOURS[level] || (brief && 'text-muted')]}
  >
    <span class={[!brief && 'whitespace-pre-wrap']}>{text}</span>
    {#if location && onlocation}
      <button
        type="button"
        class="text-start touch:-my-3 touch:py-3"
        aria-label={place}
        onclick={() => onlocation(location)}
      >
        (<span class="link">{place}</span>)
      </button>
    {:else if place}
      ({place})
    {/if}
  </p>
  {#if count > 1}<Chip class="tabular-nums" title="Logged {count} times">×{count}</Chip>{/if}
</div>
