<script lang="ts">
  import { isRunning, type ConsoleState } from '$lib/workspace/scripts/consoles';
  import { formatBytes } from '../kit/format';

  const { state }: { state: ConsoleState | undefined } = $props();

  const waiting = $derived(
    state?.input === 'waiting' ? 'Waiting for input' : state?.networkQuestion && 'Waiting for permission',
  );
</script>

<p class="flex min-w-0 items-center gap-2 text-muted">
  {#if state && isRunning(state)}
    <span class={['size-1.5 shrink-0 rounded-full bg-accent', !waiting && 'motion-safe:animate-pulse']}
    ></span>
    <span class="truncate">
      {state.loading ? `Loading ${state.loading.what}…` : (waiting ?? 'Running')}{state.device &&
      !state.loading
        ? ` on ${state.device}`
        : ''}
    </span>
    {#if state.loading?.bytes}<span class="shrink-0 tabular-nums">
        {formatBytes(state.loading.bytes)}
      </span>{/if}
  {/if}
</p>
