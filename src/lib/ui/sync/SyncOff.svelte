<script lang="ts">
  import { tick } from 'svelte';
  import { goto } from '$app/navigation';
  import { messageOf } from '$lib/domain/errors';
  import type { BucketAccess } from '$lib/transfer/sync/access';
  import { pairingLink, readPairingLink, readRecoveryCode } from '$lib/transfer/sync/pairing';
  import { createVault, isInUse, joinVault } from '$lib/transfer/sync/setup';
  import { getApp } from '../app-context';
  import { confirm } from '../kit/ask';
  import Button from '../kit/Button.svelte';
  import { showDialog } from '../kit/show-dialog';
  import TextField from '../kit/TextField.svelte';
  import SettingsGroup from '../settings/SettingsGroup.svelte';
  import BucketForm from './BucketForm.svelte';
  import { suggestName } from './device-name';
  import RecoveryDialog from './RecoveryDialog.svelte';

  const { sync } = getApp();

  let link = $state('');
  let linkError = $state<string>();
  let code = $state('');

  async function pair(): Promise<void> {
    try {
      const address = pairingLink(location.href, readPairingLink(link));
      link = '';
      await tick();
      await goto(address);
    } catch (error) {
      linkError = messageOf(error);
    }
  }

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

<SettingsGroup
  title="Already syncing on another device?"
  description="Choose “Pair a device” there, then scan its code or paste its link here."
>
  <TextField
    label="Pairing link"
    autocapitalize="off"
    spellcheck="false"
    error={linkError}
    data-unsaved={link ? '' : undefined}
    bind:value={link}
    oninput={() => (linkError = undefined)}
    onenter={pair}
  />
  <Button disabled={!link.trim()} onclick={pair}>Continue</Button>
</SettingsGroup>
