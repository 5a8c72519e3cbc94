<script lang="ts">
  import { notifyBackupStatus } from '$lib/backup/last-backup';
  import { largestConversations } from '$lib/store/conversations/conversation-sizes';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatBytes } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { attempt, toast } from '$lib/ui/kit/toast';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';

  const LISTED = 8;
  /** Every browser on an iPhone or iPad uses Safari's engine, and so reports Apple as its vendor. */
  const IS_SAFARI = navigator.vendor.startsWith('Apple');

  const { persistent }: { persistent: boolean } = $props();
  const { store, list } = getApp();
  const { rows } = list;

  async function persist(): Promise<void> {
    if (await navigator.storage.persist()) notifyBackupStatus();
    else toast('The browser declined. It is more likely to agree once Easel is installed as an app.');
  }
</script>

<SettingsGroup title="Storage">
  <p>
    {#await navigator.storage.estimate() then { usage = 0, quota = 0 }}
      {formatBytes(usage)} used of {formatBytes(quota)}.
    {/await}
    Storage is {persistent ? 'persistent' : 'not persistent'}.
  </p>
  {#if !persistent && $rows?.length}
    <Notice kind="warning">
      The browser may clear Easel’s data when the disk runs low. Keep a backup.
      {#snippet actions()}<Button size="sm" onclick={() => attempt(persist)}>Ask to keep it</Button>{/snippet}
    </Notice>
  {/if}
  {#if IS_SAFARI}
    <Notice>
      Safari clears a site that you have not visited for seven days. An installed app is spared, but it starts
      with its own empty storage: back up here, and restore there.
    </Notice>
  {/if}
</SettingsGroup>

{#if $rows?.length}
  <SettingsGroup title="Largest conversations" description="With their files and revisions.">
    {#await largestConversations(store, LISTED)}
      <Spinner label="Measuring" />
    {:then largest}
      <ol class="-mx-2">
        {#each largest as { id, title, bytes } (id)}
          <li>
            <a href="#/c/{encodeURIComponent(id)}" class="row">
              <span class="truncate">{title}</span>
              <span class="ms-auto shrink-0 text-muted tabular-nums">{formatBytes(bytes)}</span>
            </a>
          </li>
        {/each}
      </ol>
    {:catch}
      <Notice kind="error">The sizes could not be read.</Notice>
    {/await}
  </SettingsGroup>
{/if}
