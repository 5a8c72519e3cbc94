<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Upload from '@lucide/svelte/icons/upload';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatDateTime } from '$lib/ui/kit/format';
  import { attempt } from '$lib/ui/kit/toast';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { canLinkFolders } from '$lib/workspace/folder/disk';
  import { backUp } from './back-up';
  import FolderBackups from './FolderBackups.svelte';
  import { Safety } from './safety.svelte';
  import StorageUse from './StorageUse.svelte';

  const app = getApp();
  const safety = new Safety(app.store);
  const facts = $derived(safety.facts);
</script>

<SettingsGroup
  title="Backup"
  description="Your data is in this browser alone. A backup holds all of it but your keys."
>
  <div class="flex flex-wrap items-center gap-2">
    <Button variant="primary" icon={Download} onclick={() => attempt(() => backUp(app))}>Back up</Button>
    <Button icon={Upload} href="#/import">Import or restore</Button>
    {#if facts}
      <p class="ms-auto text-muted">Last backup: {facts.last ? formatDateTime(facts.last.time) : 'never'}</p>
    {/if}
  </div>
</SettingsGroup>

{#if facts}
  {#if canLinkFolders()}<FolderBackups schedule={facts.schedule} />{/if}
  <StorageUse persistent={facts.persistent} />
{/if}
