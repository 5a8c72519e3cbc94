<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { onDestroy } from 'svelte';
  import { EXPORT_FORMATS, EXPORTERS } from '$lib/export/exporters';
  import Button from '$lib/ui/kit/Button.svelte';
  import Checkbox from '$lib/ui/kit/fields/Checkbox.svelte';
  import Segmented from '$lib/ui/kit/fields/Segmented.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import Progress from '$lib/ui/kit/Progress.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import type { Session } from '$lib/workspace/session';
  import { ExportState } from './export-state.svelte';

  const FORMATS = EXPORT_FORMATS.map((value) => ({ value, label: EXPORTERS[value].label }));

  const { session, onclose }: { session: Session; onclose: () => void } = $props();
  const app = getApp();

  const job = new ExportState();
  onDestroy(() => job.cancel());

  async function save(): Promise<void> {
    if (await job.download(app, session)) onclose();
  }
</script>

<Dialog title="Export transcript" description="The file is made on this device." size="sm" {onclose}>
  <fieldset class="space-y-4" disabled={job.busy}>
    <div class="grid justify-items-start gap-1.5">
      <Segmented label="Format" options={FORMATS} bind:value={job.format} />
      <p class="text-xs text-muted">{EXPORTERS[job.format].description}</p>
    </div>
    <div class="grid gap-1">
      <Checkbox label="Include tool details" bind:checked={job.toolDetails} />
      <Checkbox label="Include timestamps" bind:checked={job.timestamps} />
    </div>
  </fieldset>
  {#if job.progress}
    <div class="mt-4 space-y-1.5">
      <Progress label="Export progress" value={job.progress.done} max={job.progress.total} />
      <p class="text-xs text-muted tabular-nums">
        {formatCount(job.progress.done)} of {formatCount(job.progress.total, 'message')}
      </p>
    </div>
  {/if}
  {#if job.failure}
    <Notice kind="error" title="The transcript could not be made" class="mt-4">{job.failure}</Notice>
  {/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" icon={Download} busy={job.busy} onclick={save}>Download</Button>
  {/snippet}
</Dialog>
