<script lang="ts">
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import Users from '@lucide/svelte/icons/users';
  import type { Session } from '$lib/workspace/session';
  import FilesButton from '../files/FilesButton.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import SidebarButton from '../page/SidebarButton.svelte';
  import Slot from '../Slot.svelte';
  import { viewOf } from '../state/view.svelte';
  import ConversationMenu from './ConversationMenu.svelte';

  const { session }: { session: Session } = $props();
  const view = $derived(viewOf(session));
</script>

<svelte:head><title>{view.meta.createdAt ? `${view.title} · Easel` : 'Easel'}</title></svelte:head>

<header class="@container flex h-header shrink-0 items-center gap-1 ps-4 pe-2">
  <SidebarButton />
  <Slot name="headerStart" props={{ view, session }} />
  <h1 class="min-w-0 grow truncate pe-2 font-semibold" dir="auto">{view.title}</h1>
  {#if view.meta.members}<IconButton
      icon={Users}
      label="Team"
      class="phone:hidden"
      onclick={() => view.openPanel(() => import('../teams/TeamDialog.svelte'))}
    />{/if}
  <Slot name="headerEnd" props={{ view, session }} />
  <FilesButton {view} />
  <IconButton
    icon={PanelRight}
    label="Toggle canvas"
    pressed={view.canvasOpen}
    onclick={() => view.toggleCanvas()}
  />
  <ConversationMenu {view} />
</header>
