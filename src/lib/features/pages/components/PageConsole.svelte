<!-- @component A page's console. It is one line high, and shows the latest entry, until an error or the user opens it. -->
<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import type { LogEntry, SourceLocation } from '$lib/sandbox/preview/messages';
  import Button from '$lib/ui/kit/Button.svelte';
  import Chip from '$lib/ui/kit/Chip.svelte';
  import { followEnd } from '$lib/ui/kit/follow-end';
  import { formatCount } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import type { ConsoleLog } from '../console-log';
  import ConsoleEntry from './ConsoleEntry.svelte';

  interface Props {
    log: ConsoleLog;
    /** The agent is at work, and an error may only mean that it has yet to write the next file. */
    unfinished: boolean;
    onlocation?: (location: SourceLocation) => void;
    onfix?: (errors: LogEntry[]) => void;
  }

  const { log, unfinished, onlocation, onfix }: Props = $props();

  const logged = $derived(log.state);
  const { lines, omitted } = $derived($logged);
  const errors = $derived(lines.filter(({ level }) => level === 'error'));
  let isOpened = $state(false);
  /** The user closed the console on this error, so only a later one opens it again. */
  let closedOn = $state(-1);
  const lastError = $derived(errors.at(-1)?.id ?? -1);
  const isOpen = $derived(isOpened || (lastError > closedOn && !unfinished));

  function toggle(): void {
    isOpened = !isOpen;
    closedOn = lastError;
  }
</script>

<div class="flex max-h-[45%] shrink-0 flex-col border-t bg-side text-xs">
  <div class="flex min-h-9 shrink-0 items-center gap-2 ps-4 pe-2 phone:gap-1 touch:py-1">
    <h2 class="font-semibold">Console</h2>
    <div aria-live="polite" class="flex">
      {#if errors.length > 0}
        <Chip tone={unfinished ? 'neutral' : 'danger'}>{formatCount(errors.length, 'error')}</Chip>
      {/if}
    </div>
    <div class="relative min-w-0 grow basis-0 overflow-hidden">
      {#if !isOpen && lines.length > 0}
        <div role="log" aria-label="Console" aria-live="off">
          {#each lines as line (line.id)}
            <div class="not-last:sr-only"><ConsoleEntry {line} brief /></div>
          {/each}
        </div>
      {/if}
    </div>
    {#if onfix && errors.length > 0 && !unfinished}
      <Button size="sm" icon={Sparkles} onclick={() => onfix(errors)}>Fix with agent</Button>
    {/if}
    <div class="flex">
      {#if isOpen}
        <IconButton size="sm" icon={Ban} label="Clear console" onclick={() => log.clear()} />
      {/if}
      <IconButton
        size="sm"
        icon={isOpen ? ChevronDown : ChevronUp}
        label={isOpen ? 'Hide output' : 'Show output'}
        onclick={toggle}
      />
    </div>
  </div>
  {#if isOpen}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
    <div
      role="log"
      aria-label="Console"
      aria-live="off"
      tabindex="0"
      class="relative overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      {@attach followEnd}
    >
      <div>
        {#if omitted > 0}<p class="px-4 pb-1 text-muted">
            Not shown: {formatCount(omitted, 'message')}.
          </p>{/if}
        {#each lines as line (line.id)}
          <ConsoleEntry {line} brief={false} {onlocation} />
        {:else}
          <p class="px-4 pb-2.5 text-muted">What the page logs appears here.</p>
        {/each}
      </div>
    </div>
  {/if}
</div>
