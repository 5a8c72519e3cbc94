<!-- @component The status of sync, which replaces “Saved” in the sidebar while sync is on. -->
<script lang="ts">
  import CloudAlert from '@lucide/svelte/icons/cloud-alert';
  import CloudCheck from '@lucide/svelte/icons/cloud-check';
  import CloudUpload from '@lucide/svelte/icons/cloud-upload';
  import type { App } from '$lib/app';
  import { statusOf } from '$lib/sync/status';
  import type { Sync } from '$lib/sync/sync';

  const { app }: { app: App } = $props();

  const FAILED = { label: 'Sync error', icon: CloudAlert, tone: 'font-medium text-danger' };
  const SAVING = { label: 'Saving…', icon: CloudUpload, tone: '' };
  const LOOKS = {
    synced: { label: 'Synced', icon: CloudCheck, tone: '' },
    pending: { label: 'Sync pending', icon: CloudUpload, tone: '' },
    failed: FAILED,
    damaged: FAILED,
  };

  const { current } = $derived(app.sync);
  const { view } = $derived($current as Sync);
  const status = $derived(statusOf($view));
  const save = $derived(app.store.state);
  const saving = $derived($save.status === 'saving');
  const look = $derived(saving && status.state === 'synced' ? SAVING : LOOKS[status.state]);
</script>

<a
  href="#/settings/sync"
  title={saving ? 'Saving on this device.' : `Saved on this device. ${status.message}`}
  class={['flex min-h-6 items-center gap-1 rounded hover:underline touch:min-h-11', look.tone]}
>
  <look.icon size={14} />{look.label}
</a>
