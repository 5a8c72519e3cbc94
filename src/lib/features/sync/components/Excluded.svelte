<!-- @component Sync's settings on a device that lacks the current encryption key. It says why, and how to join again. -->
<script lang="ts">
  import { describeExclusion, type Exclusion } from '$lib/sync/membership/exclusion';
  import { joinVault, turnOff } from '$lib/sync/setup';
  import type { Sync } from '$lib/sync/sync';
  import { readRecoveryCode } from '$lib/sync/vault/secret';
  import Button from '$lib/ui/kit/Button.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { confirm } from '$lib/ui/kit/overlays/ask';
  import { attempt } from '$lib/ui/kit/toast';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import PasteLink from './PasteLink.svelte';
  import { exclusionTitle } from './wording';

  const { sync, exclusion }: { sync: Sync; exclusion: Exclusion } = $props();

  const app = getApp();
  const job = new Job();
  let code = $state('');

  function rejoin(): void {
    const { access, name } = sync.config;
    if (!job.busy) void job.run(() => joinVault(app.sync, { access, secret: readRecoveryCode(code) }, name));
  }

  async function leave(): Promise<void> {
    const message = 'Everything on this device stays, and it forgets the bucket’s keys.';
    if (await confirm({ title: 'Turn off sync?', message, action: 'Turn off' })) await turnOff(app.sync);
  }
</script>

<SettingsGroup title="Sync">
  <Notice kind="warning" title={exclusionTitle(exclusion)}>{describeExclusion(exclusion)}</Notice>
  <TextField
    label="Recovery code"
    hint="A device that still syncs shows it in Settings › Sync."
    autocapitalize="off"
    spellcheck="false"
    error={job.error}
    data-unsaved={(code && !job.busy) || undefined}
    bind:value={code}
    oninput={() => job.busy || job.cancel()}
    onenter={rejoin}
  />
  <div class="flex flex-wrap gap-2">
    <Button variant="primary" busy={job.busy} disabled={!code.trim()} onclick={rejoin}>Sync again</Button>
    <Button onclick={() => attempt(leave)}>Turn off sync</Button>
  </div>
</SettingsGroup>

<PasteLink title="Or pair it again" />
