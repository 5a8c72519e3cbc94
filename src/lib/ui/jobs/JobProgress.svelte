<script lang="ts">
  import Button from '../kit/Button.svelte';
  import Progress from '../kit/Progress.svelte';
  import type { AppJob } from './jobs.svelte';

  const { job }: { job: AppJob } = $props();
  const summary = $derived(job.summary);
</script>

{#if summary.state === 'running'}
  <div class="flex items-center gap-4 rounded-xl border p-4">
    <div class="grid grow gap-2">
      <p class="tabular-nums">{summary.text}</p>
      <Progress label={summary.label} value={summary.progress} />
    </div>
    <Button onclick={() => job.cancel()}>Cancel</Button>
  </div>
{/if}
