<!-- @component A line for each import, restore and backup that the page on screen does not show. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { SvelteSet } from 'svelte/reactivity';
  import { page } from '$app/state';
  import Button from '../kit/Button.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import { jobs, type AppJob } from './jobs.svelte';

  const KINDS = { done: 'info', waiting: 'warning', failed: 'error' } as const;

  /** Jobs whose outcome the user has seen. */
  const seen = new SvelteSet<AppJob>();
  const isOnPage = (job: AppJob): boolean => job.hasDetails && page.route.id === '/import';

  $effect(() => {
    for (const job of jobs.list) {
      const state = job.summary.state;
      if (state === 'running') seen.delete(job);
      else if (state !== 'waiting' && isOnPage(job)) seen.add(job);
    }
  });
</script>

{#each jobs.list.filter((job) => !isOnPage(job) && !seen.has(job)) as job (job)}
  {const summary = $derived(job.summary)}
  <section aria-label="Import and backup">
    {#if summary.state === 'running'}
      <div class="flex items-center gap-3 border-b bg-side px-3 py-1.5">
        <div class="flex min-w-0 grow flex-wrap items-center gap-x-3 gap-y-1">
          <p class="basis-64 truncate tabular-nums">{summary.text}</p>
          <div class="max-w-sm grow basis-32">
            <Progress label={summary.label} value={summary.progress} />
          </div>
        </div>
        <Button size="sm" variant="ghost" onclick={() => job.cancel()}>Cancel</Button>
      </div>
    {:else}
      <Notice kind={KINDS[summary.state]} banner class="py-1.5!">
        {summary.text}
        {#snippet actions()}
          {#if job.hasDetails}<Button size="sm" href="#/import">Show</Button>{/if}
          <IconButton size="sm" icon={X} label="Hide" onclick={() => seen.add(job)} />
        {/snippet}
      </Notice>
    {/if}
  </section>
{/each}
