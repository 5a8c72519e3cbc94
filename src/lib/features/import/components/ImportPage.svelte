<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import Restore from '$lib/features/backup/components/Restore.svelte';
  import { RestoreJob } from '$lib/features/backup/components/restore-job.svelte';
  import { droppedFiles, holdsFiles } from '$lib/ui/files/choose';
  import JobProgress from '$lib/ui/jobs/JobProgress.svelte';
  import { isRunning, jobs } from '$lib/ui/jobs/jobs.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import PageHeader from '$lib/ui/page/PageHeader.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { importFiles } from './import-files';
  import { ImportJob } from './import-job.svelte';
  import ImportReport from './ImportReport.svelte';

  const SOURCES = [
    ['ChatGPT', 'Settings › Data controls › Export data. The zip has your pictures too.'],
    ['Claude', 'Settings › Privacy › Export data.'],
    ['Open WebUI', 'Export Chats, in Settings.'],
    ['llama.cpp', 'Export conversations, in the web UI’s settings.'],
    ['Easel', 'A backup, or a file of unsaved work, from this or another device.'],
  ];

  const app = getApp();
  const start = (files: File[]): Promise<void> => attempt(() => importFiles(app, files));

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    void start([...(input.files ?? [])]);
    input.value = '';
  }
</script>

<svelte:window
  ondragover={(event) => holdsFiles(event) && event.preventDefault()}
  ondrop={(event) => start(droppedFiles(event))}
/>

<PageHeader title="Import history" />
<div class="min-h-0 grow overflow-y-auto px-4 pt-6 pb-10 phone:pt-1">
  <div class="mx-auto flex w-full max-w-xl flex-col gap-6">
    <label
      class="relative flex flex-col items-center gap-1 rounded-2xl border border-dashed border-edge px-6 py-10 text-center outline-offset-2 outline-accent transition-colors has-focus-visible:outline-2 cursor-pointer hover:bg-hover"
    >
      <Upload size={24} class="mb-2 text-accent" />
      <span class="text-base font-medium">Choose an export or a backup</span>
      <span class="text-muted">Or drop it here. It is read on this device and sent nowhere.</span>
      <input type="file" multiple class="sr-only" onchange={choose} />
    </label>

    {#each jobs.list.filter(({ hasDetails }) => hasDetails) as job (job)}
      {#if isRunning(job)}
        <JobProgress {job} />
      {:else if job instanceof RestoreJob}
        <Restore {job} />
      {:else if job instanceof ImportJob && job.stage.kind === 'done'}
        <ImportReport
          report={job.stage.report}
          cancelled={job.stage.cancelled}
          onbringback={() => job.run(true)}
        />
      {/if}
    {/each}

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
