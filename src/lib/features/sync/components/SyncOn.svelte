<script lang="ts">
  import KeyRound from '@lucide/svelte/icons/key-round';
  import QrCode from '@lucide/svelte/icons/qr-code';
  import { openBucket, type BucketAccess } from '$lib/sync/backends/backends';
  import type { SyncConfig } from '$lib/sync/membership/config';
  import { changeConfig } from '$lib/sync/setup';
  import type { Sync } from '$lib/sync/sync';
  import Button from '$lib/ui/kit/Button.svelte';
  import Switch from '$lib/ui/kit/fields/Switch.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
  import { attempt } from '$lib/ui/kit/toast';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import BucketForm from './BucketForm.svelte';
  import { askToRepair, askToTurnOff } from './confirmations';
  import DeviceList from './DeviceList.svelte';
  import DeviceName from './DeviceName.svelte';
  import PairDialog from './PairDialog.svelte';
  import { showRecoveryCode } from './recovery';
  import SyncState from './SyncState.svelte';

  const { sync }: { sync: Sync } = $props();

  const app = getApp();
  const { config, missing } = $derived(sync);
  const bucket = $derived(openBucket(config.access));
  const leaving = new Job();
  let editing = $state(false);

  const change = (changes: Partial<SyncConfig>): Promise<void> =>
    attempt(() => changeConfig(app.sync, changes));

  async function saveAccess(access: BucketAccess): Promise<void> {
    await changeConfig(app.sync, { access });
    editing = false;
  }

  const filesHint = $derived.by(() => {
    if (!config.keepAllFiles)
      return 'For use offline. Otherwise a large file is fetched when you first open it.';
    if ($missing.failure) return `${$missing.count} could not be fetched. ${$missing.failure}`;
    return $missing.count > 0
      ? `Fetching, with ${$missing.count} to go.`
      : 'Every file is here, for use offline.';
  });
</script>

<SettingsGroup title="Sync" description="Through the bucket {bucket.name} at {bucket.url.host}.">
  <SyncState {sync} />
  <div class="flex flex-wrap gap-2">
    <Button
      variant="primary"
      icon={QrCode}
      disabled={!!config.removal}
      onclick={() => showDialog(PairDialog, { sync: () => app.sync.current.value ?? sync })}
    >
      Pair a device
    </Button>
    <Button
      icon={KeyRound}
      disabled={!!config.removal}
      onclick={() => attempt(() => showRecoveryCode(app.sync))}
    >
      Recovery code
    </Button>
  </div>
</SettingsGroup>

<SettingsGroup title="This device">
  <DeviceName name={config.name} />
  <Switch
    label="Allow remote runs"
    hint="While Easel is open here, your other devices can run scripts on this one and approve its agents’ calls."
    checked={config.remoteRuns}
    onchange={(remoteRuns) => change({ remoteRuns })}
  />
  <Switch
    label="Keep all files on this device"
    hint={filesHint}
    checked={config.keepAllFiles}
    onchange={(keepAllFiles) => change({ keepAllFiles })}
  />
</SettingsGroup>

<SettingsGroup title="Other devices"><DeviceList {sync} /></SettingsGroup>

<SettingsGroup
  title="Bucket"
  description="A removed device still holds the bucket’s keys, and could disturb sync with them. If it is in other hands, revoke them at your provider, and enter new ones on the devices that stay."
>
  <div class="flex flex-wrap gap-2">
    <Button onclick={() => (editing = true)}>Change keys</Button>
    <Button onclick={() => askToRepair(sync)}>Send everything again</Button>
    <Button
      busy={leaving.busy}
      onclick={() => leaving.run(() => attempt(() => askToTurnOff(app.sync, sync)))}
    >
      Turn off sync
    </Button>
  </div>
</SettingsGroup>

{#if editing}
  <Dialog
    title="Bucket and keys"
    description="Each device keeps its own copy of these."
    onclose={() => (editing = false)}
  >
    <BucketForm saved={config.access} action="Save" onsubmit={saveAccess} />
  </Dialog>
{/if}
