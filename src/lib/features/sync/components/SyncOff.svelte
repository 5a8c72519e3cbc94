<script lang="ts">
  import type { BucketAccess } from '$lib/sync/backends/backends';
  import { createVault, isInUse, joinVault } from '$lib/sync/setup';
  import { readRecoveryCode } from '$lib/sync/vault/secret';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { confirm } from '$lib/ui/kit/overlays/ask';
  import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import BucketForm from './BucketForm.svelte';
  import { suggestName } from './device-name';
  import PasteLink from './PasteLink.svelte';
  import RecoveryDialog from './RecoveryDialog.svelte';

  const { sync } = getApp();

  let code = $state('');

  async function turnOn(access: BucketAccess): Promise<void> {
    if (code.trim()) return joinVault(sync, { access, secret: readRecoveryCode(code) }, suggestName());
    const question = {
      title: 'This bucket already holds Easel data',
      message:
        'To use that data, enter its recovery code or pair with one of its devices. Starting anew keeps a separate set beside it.',
      action: 'Start anew',
    };
    if ((await isInUse(access)) && !(await confirm(question))) return;
    const secret = await createVault(sync, access, suggestName());
    await showDialog(RecoveryDialog, { secret });
  }
</script>

<SettingsGroup
  title="Sync through your own bucket"
  description="Keep conversations, files and settings the same on all your devices, through any S3-compatible storage. Everything is encrypted before it leaves a device, and API keys never leave it."
>
  <BucketForm action={code.trim() ? 'Restore and sync' : 'Turn on sync'} onsubmit={turnOn}>
    <TextField
      label="Recovery code (optional)"
      hint="Only if the bucket already holds your data and you have no device left to pair with."
      autocapitalize="off"
      spellcheck="false"
      data-unsaved={code ? '' : undefined}
      bind:value={code}
    />
  </BucketForm>
</SettingsGroup>

<PasteLink title="Already syncing on another device?" />
