<script lang="ts">
  import { onMount } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import { watchConsents } from '$lib/store/device/consents';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatBytes } from '$lib/ui/kit/format';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { subjectOf } from '$lib/workspace/preview/access';
  import { exportPage, type ExportRequest, type PageExport } from '../export-page';
  import ExportSummary from './ExportSummary.svelte';

  const { request, onanswer }: { request: ExportRequest; onanswer: (file?: PageExport) => void } = $props();

  const job = new Job();
  const choices = new SvelteMap<string, boolean>();
  let file = $state.raw<PageExport>();

  function prepare(): void {
    void job.run(async (signal) => {
      const prepared = await exportPage(request, new Map(choices), { signal });
      if (!signal.aborted) file = prepared;
    });
  }

  function choose(path: string, included: boolean): void {
    choices.set(path, included);
    prepare();
  }

  // This prepares the file now, and again if another tab revokes a host.
  onMount(() => {
    const { workspace, id } = request.source;
    const stop = watchConsents(workspace.volume.store, subjectOf(workspace, id), prepare);
    return () => {
      stop();
      job.cancel();
    };
  });
</script>

<Dialog
  title="Export as one HTML file"
  description="The file works on its own and offline, with its libraries inside."
  onclose={() => onanswer()}
>
  <div class="space-y-4">
    {#if job.error !== undefined}
      <Notice kind="error" title="The page cannot be exported">
        {job.error}
        {#snippet actions()}<Button size="sm" onclick={prepare}>Try again</Button>{/snippet}
      </Notice>
    {:else if file && file.errors.length > 0}
      <Notice kind="error" title="The page cannot be exported">
        {#each file.errors as { text, location }, index (index)}
          <p>
            {#if location}<span class="font-mono text-xs">{location.path}:{location.line}</span>{/if}
            {text}
          </p>
        {/each}
      </Notice>
    {/if}
    {#if file}
      <ExportSummary {file} onchange={choose} />
    {:else if job.error === undefined}
      <p class="flex items-center gap-2 py-4 text-muted"><Spinner /> Building the page…</p>
    {/if}
  </div>
  {#snippet footer()}
    <p role="status" class="min-w-0 grow basis-24 self-center truncate text-muted">
      {#if file?.content}<span class="text-ink tabular-nums">{formatBytes(file.content.size)}</span> · {file.name}{/if}
    </p>
    <Button onclick={() => onanswer()}>Cancel</Button>
    <Button
      variant="primary"
      disabled={!file?.content || job.busy || job.error !== undefined}
      onclick={() => onanswer(file)}
    >
      Export
    </Button>
  {/snippet}
</Dialog>
