<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import { isBackup } from '$lib/transfer/backup';
  import { getApp } from '../app-context';
  import Restore from '../backup/Restore.svelte';
  import { droppedFiles, holdsFiles } from '../files/choose';
  import Button from '../kit/Button.svelte';
  import { formatCount } from '../kit/format';
  import Progress from '../kit/Progress.svelte';
  import PageHeader from '../shell/PageHeader.svelte';
  import { ImportState } from './import-state.svelte';
  import ImportReport from './ImportReport.svelte';

  const SOURCES = [
    ['ChatGPT', 'Settings › Data controls › Export data. The zip has your pictures too.'],
    ['Claude', 'Settings › Privacy › Export data.'],
    ['Open WebUI', 'Export Chats, in Settings.'],
    ['llama.cpp', 'Export conversations, in the web UI’s settings.'],
    ['Easel', 'A backup from this or another device.'],
  ];

  const job = ImportState.of(getApp());
  const stage = $derived(job.stage);

  let backups = $state.raw<File[]>([]);

  async function start(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const areBackups = await Promise.all(files.map(isBackup));
    backups = files.filter((_, index) => areBackups[index]);
    if (stage.kind === 'done') job.stage = { kind: 'idle' };
    await job.start(files.filter((file) => !backups.includes(file)));
  }

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    void start([...(input.files ?? [])]);
    input.value = '';
  }
</script>

<svelte:window
  ondragover={(event) => holdsFiles(event) && event.preventDefault()}
  ondrop={(event) => start(droppedFiles(event))}
  onbeforeunload={(event) => stage.kind === 'running' && event.preventDefault()}
/>

<PageHeader title="Import history" />
<div class="min-h-0 grow overflow-y-auto px-4 pt-6 pb-10 phone:pt-1">
  <div class="mx-auto flex w-full max-w-xl flex-col gap-6">
    <label
      class="relative flex flex-col items-center gap-1 rounded-2xl border border-dashed border-edge px-6 py-10 text-center outline-offset-2 outline-accent transition-colors has-focus-visible:outline-2 has-enabled:cursor-pointer has-enabled:hover:bg-hover has-disabled:opacity-50"
    >
      <Upload size={24} class="mb-2 text-accent" />
      <span class="text-base font-medium">Choose an export or a backup</span>
      <span class="text-muted">Or drop it here. It is read on this device and sent nowhere.</span>
      <input type="file" multiple class="sr-only" disabled={stage.kind === 'running'} onchange={choose} />
    </label>

    {#each backups as file (file)}<Restore {file} />{/each}

    {#if stage.kind === 'running'}
      <div class="flex items-center gap-4">
        <div class="grid grow gap-2">
          <p class="tabular-nums">Importing… {formatCount(stage.count, 'conversation')} so far</p>
          <Progress label="Import" value={stage.progress} />
        </div>
        <Button onclick={() => job.cancel()}>Cancel</Button>
      </div>
    {:else if stage.kind === 'done'}
      <ImportReport report={stage.report} cancelled={stage.cancelled} onbringback={() => job.bringBack()} />
    {/if}

    <section>
      <h2 class="mb-1 font-medium">Where to get the file</h2>
      <dl class="divide-y">
        {#each SOURCES as [name, place] (name)}
          <div class="flex gap-3 py-2">
            <dt class="w-24 shrink-0">{name}</dt>
            <dd class="text-muted">{place}</dd>
          </div>
        {/each}
      </dl>
    </section>
  </div>
</div>
