<!-- @component Warns, while the Files drawer is closed, that the linked folder is out of step with the workspace. -->
<script lang="ts">
  import FolderSync from '@lucide/svelte/icons/folder-sync';
  import type { Mirror } from '$lib/workspace/folder/mirror';
  import Chip from '../kit/Chip.svelte';
  import { attempt } from '../kit/toast';
  import type { ConversationView } from '../state/view.svelte';

  const { view, mirror }: { view: ConversationView; mirror: Mirror } = $props();
  const link = $derived(mirror.state);
</script>

{#if $link?.permissionExpired}
  <Chip tone="warning" icon={FolderSync} onclick={() => attempt(() => mirror.reconnect())}>
    <span class="phone:sr-only">Reconnect folder</span>
  </Chip>
{:else if $link?.failure || $link?.conflicts.length}
  <Chip tone="warning" icon={FolderSync} onclick={() => view.showFiles()}>
    <span class="phone:sr-only">Check folder</span>
  </Chip>
{/if}
