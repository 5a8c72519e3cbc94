<!-- @component Starts a page's header, and shows only while the sidebar is hidden. -->
<script lang="ts">
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import IconButton from '../kit/IconButton.svelte';
  import { phone } from '../kit/media';
  import { getShell } from '../state/shell.svelte';

  const shell = getShell();
</script>

{#if phone.current || !shell.sidebarOpen}
  <IconButton
    icon={PanelLeft}
    label="Show sidebar"
    class="-ms-2"
    onclick={() => (shell.sidebarOpen = true)}
  />
{/if}
