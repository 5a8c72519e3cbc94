<!-- @component Tells of a change of the encryption key: the new recovery code, or that this device is left without it. -->
<script lang="ts">
  import { page } from '$app/state';
  import type { Sync } from '$lib/sync/sync';
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import { exclusionTitle } from '../wording';

  const { sync }: { sync: Sync } = $props();

  const app = getApp();
  const { newCode, exclusion } = $derived(sync.config);

  async function show(): Promise<void> {
    await (await import('../recovery')).showRecoveryCode(app.sync);
  }
</script>

{#if exclusion}
  {#if page.url.hash !== '#/settings/sync'}
    <Notice kind="warning" banner title={exclusionTitle(exclusion)}>
      Your work is saved on this device, and does not sync.
      {#snippet actions()}<Button size="sm" href="#/settings/sync">Sync settings</Button>{/snippet}
    </Notice>
  {/if}
{:else if newCode}
  <Notice banner title="You have a new recovery code.">
    {newCode.by ? `“${newCode.by}” removed “${newCode.removed}”` : `“${newCode.removed}” was removed`}, so the
    old code no longer works.
    {#snippet actions()}
      <Button size="sm" variant="primary" onclick={() => attempt(show)}>Show the code</Button>
    {/snippet}
  </Notice>
{/if}
