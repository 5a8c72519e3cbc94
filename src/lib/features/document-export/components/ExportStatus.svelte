<!-- @component Shows each export's progress, and afterwards its failure or what it had to leave out. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Bar from '$lib/ui/canvas/Bar.svelte';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { OnlyPrintableError } from '../document';
  import { exportsOf, type ExportJob } from './export-job.svelte';

  const { open }: { open: OpenFile } = $props();

  const { jobs } = $derived(exportsOf(open.view));

  function close(exporting: ExportJob): void {
    exporting.close();
    open.resume();
  }
</script>

{#if jobs.length > 0}
  <section aria-label="Export status" class="contents">
    {#each jobs as exporting (exporting)}
      {const { job, name, step, notes } = $derived(exporting)}
      <Bar warning={job.error !== undefined}>
        {#if job.busy}
          <Spinner />
          <p role="status" class="min-w-0 grow basis-32 truncate">
            Exporting {name}…
            <span aria-hidden="true" class="text-muted tabular-nums">{step}</span>
          </p>
        {:else if job.error !== undefined}
          <p role="alert" class="grow basis-48 wrap-anywhere">{name} was not exported. {job.error}</p>
        {:else}
          <div role="status" class="min-w-0 grow basis-48 py-1 wrap-anywhere">
            <p>Exported {name}, with {formatCount(notes.length, 'note')}:</p>
            <!-- svelte-ignore a11y_no_noninteractive_tabindex (A list that scrolls must take the focus.) -->
            <ul tabindex="0" class="mt-1 max-h-28 list-disc overflow-y-auto ps-5 text-muted">
              {#each notes as note, index (index)}<li>{note}</li>{/each}
            </ul>
          </div>
        {/if}
        {#snippet actions()}
          {#if job.busy}
            <Button size="sm" onclick={() => close(exporting)}>Cancel</Button>
          {:else}
            {#if job.error !== undefined && job.cause instanceof OnlyPrintableError}
              <Button size="sm" onclick={() => exporting.print()}>Print</Button>
            {:else if job.error !== undefined}
              <Button size="sm" onclick={() => exporting.start()}>Try again</Button>
            {/if}
            <IconButton icon={X} size="sm" label="Dismiss" onclick={() => close(exporting)} />
          {/if}
        {/snippet}
      </Bar>
    {/each}
  </section>
{/if}
