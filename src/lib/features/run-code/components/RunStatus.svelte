<script lang="ts">
  import { formatBytes } from '$lib/ui/kit/format';
  import { isRunning, type ConsoleState } from '$lib/workspace/scripts/consoles';

  const { state }: { state: ConsoleState | undefined } = $props();

  const waiting = $derived(
    state?.input === 'waiting' ? 'Waiting for input' : state?.networkQuestion && 'Waiting for permission',
  );

  function describe({ loading, sending, device }: ConsoleState): string {
    if (loading) return `Loading ${loading.what}…`;
    if (sending !== undefined) return `Sending to ${device}…`;
    return `${waiting ?? 'Running'}${device ? ` on ${device}` : ''}`;
  }
</script>

<p class="flex min-w-0 items-center gap-2 text-muted">
  {#if state && isRunning(state)}
    <span class={['size-1.5 shrink-0 rounded-full bg-accent', !waiting && 'motion-safe:animate-pulse']}
    ></span>
    <span class="truncate">
      {describe(state)}
    </span>
    {#if state.loading?.bytes}<span class="shrink-0 tabular-nums">
        {formatBytes(state.loading.bytes)}
      </span>{/if}
  {/if}
</p>
