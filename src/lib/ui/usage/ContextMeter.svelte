<script lang="ts">
  import { untrack } from 'svelte';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import Popover from '../kit/overlays/Popover.svelte';
  import Spinner from '../kit/Spinner.svelte';
  import { viewOf } from '../state/view.svelte';
  import CompactButton from './CompactButton.svelte';
  import { ContextState } from './context-use.svelte';
  import WindowFill from './WindowFill.svelte';

  const NEARLY_FULL_PERCENT = 75;

  /** `size` is the model's window, in tokens. */
  const { session, size }: { session: Session; size: number } = $props();

  const id = $props.id();
  const view = untrack(() => viewOf(session));
  let open = $state(false);
  const context = new ContextState(view, () => open || view.meta.createdAt !== undefined);
  const percent = $derived(Math.round(((context.use?.used ?? 0) / size) * 100));

  function showUsage(close: () => void): void {
    close();
    view.openPanel(() => import('./UsagePanel.svelte'));
  }
</script>

<Popover label="Context preview" side="top" align="end" class="w-76 space-y-3 p-3.5" bind:open>
  {#snippet trigger(props)}
    <Button {...props} variant="ghost" aria-label="Context usage" aria-describedby={id} title="Context usage">
      <svg viewBox="0 0 16 16" class="size-4 -rotate-90 fill-none stroke-[2.5]" aria-hidden="true">
        <circle cx="8" cy="8" r="6" class="stroke-edge/35" />
        <circle
          cx="8"
          cy="8"
          r="6"
          pathLength="100"
          stroke-dasharray="{percent} 100"
          class={['transition-all', percent < NEARLY_FULL_PERCENT ? 'stroke-accent' : 'stroke-warning']}
        />
      </svg>
      {#if context.use}<span {id} class="tabular-nums">
          {context.use.estimated ? '~' : ''}{percent}%
        </span>{/if}
    </Button>
  {/snippet}
  {#snippet children(close)}
    <h2 class="font-medium">Context window</h2>
    {#if context.use}<WindowFill use={context.use} {size} />{:else}<Spinner label="Measuring" />{/if}
    <div class="flex justify-between gap-2">
      <CompactButton {session} ondone={close} />
      <Button variant="ghost" onclick={() => showUsage(close)}>Usage</Button>
    </div>
  {/snippet}
</Popover>
