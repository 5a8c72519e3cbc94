<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import {
    changeSchedule,
    KEPT_BACKUPS,
    runSchedule,
    setSchedule,
    type BackupSchedule,
  } from '$lib/backup/schedule';
  import { idleUntil } from '$lib/ui/kit/actions';
  import Button from '$lib/ui/kit/Button.svelte';
  import Select from '$lib/ui/kit/fields/Select.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { ACCESS, pickFolder } from '$lib/workspace/folder/disk';
  import { runBackup } from './backup-job.svelte';
  import { NewPassphrase } from './new-passphrase.svelte';
  import PassphraseFields from './PassphraseFields.svelte';

  const INTERVALS = [
    { value: '1', label: 'Every day' },
    { value: '7', label: 'Every week' },
  ];

  const { schedule }: { schedule: BackupSchedule | undefined } = $props();
  const app = getApp();
  const { store } = app;

  let passphrase = $state(new NewPassphrase());
  let busy = $state(false);

  async function run(): Promise<void> {
    busy = true;
    await idleUntil(runBackup((job) => runSchedule(app, 'now', job).then(() => undefined)));
    busy = false;
  }

  async function start(): Promise<void> {
    const folder = passphrase.validate() && (await idleUntil(pickFolder()));
    if (!folder) return;
    await setSchedule(store, { folder, everyDays: 1, key: await passphrase.key(), written: [] });
    passphrase = new NewPassphrase();
    await run();
  }

  async function runNow(): Promise<void> {
    if (schedule) await idleUntil(schedule.folder.requestPermission(ACCESS));
    await run();
  }
</script>

<SettingsGroup
  title="Automatic backups"
  description="While Easel is open it writes to a folder that you choose, and keeps the last {KEPT_BACKUPS}."
>
  {#if schedule}
    <p class="wrap-anywhere">
      Backups go to <span class="font-medium">{schedule.folder.name}</span>, {schedule.key
        ? 'encrypted'
        : 'not encrypted'}.
    </p>
    {#if schedule.failure}<Notice kind="warning" title="The last attempt had a problem.">
        {schedule.failure}
      </Notice>{/if}
    <div class="flex flex-wrap items-center gap-2">
      <Select
        label="How often"
        hideLabel
        options={INTERVALS}
        value={String(schedule.everyDays)}
        onchange={(days) => attempt(() => changeSchedule(store, { everyDays: Number(days) }))}
      />
      <Button {busy} onclick={() => attempt(runNow)}>Run now</Button>
      <Button variant="ghost" onclick={() => attempt(() => setSchedule(store, undefined))}>Turn off</Button>
    </div>
  {:else}
    <div class="max-w-md space-y-4"><PassphraseFields {passphrase} onsubmit={() => attempt(start)} /></div>
    <Button icon={FolderOpen} onclick={() => attempt(start)}>Choose a folder</Button>
  {/if}
</SettingsGroup>
