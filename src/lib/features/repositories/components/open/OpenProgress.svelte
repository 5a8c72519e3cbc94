<script lang="ts">
  import { formatCount } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Progress from '$lib/ui/kit/Progress.svelte';
  import type { Opening } from './opening.svelte';

  const { opening }: { opening: Opening } = $props();
  const { progress, waitsUntil, saving } = $derived(opening);

  function describe(): string {
    if (saving) return 'Saving the files…';
    return progress
      ? `Read ${formatCount(progress.done)} of ${formatCount(progress.total, 'file')}`
      : 'Listing the files…';
  }
</script>

{#if waitsUntil}
  <Notice kind="warning" title="Waiting for the host’s rate limit">
    Easel goes on by itself at {new Date(waitsUntil).toLocaleTimeString()}.
    {#if opening.lacksToken}With a token, choose Open to go on now.{/if}
  </Notice>
{/if}
<div class="space-y-1.5">
  <Progress label="Opening" value={saving ? undefined : progress?.done} max={progress?.total} />
  <p class="text-xs text-muted tabular-nums">{describe()}</p>
</div>
