<script lang="ts">
  import ChevronsLeft from '@lucide/svelte/icons/chevrons-left';
  import EllipsisVertical from '@lucide/svelte/icons/ellipsis-vertical';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import Users from '@lucide/svelte/icons/users';
  import PlansButton from '$lib/features/tasks/components/PlansButton.svelte';
  import type { Session } from '$lib/workspace/session';
  import FilesButton from '../files/FilesButton.svelte';
  import { idleUntil } from '../kit/actions';
  import IconButton from '../kit/IconButton.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Menu from '../kit/overlays/Menu.svelte';
  import { attempt } from '../kit/toast';
  import SidebarButton from '../page/SidebarButton.svelte';
  import type { cardActions } from '../sidebar/conversation-actions';
  import { viewOf } from '../state/view.svelte';
  import { menuOf } from './menu';

  const { session }: { session: Session } = $props();
  const view = $derived(viewOf(session));
  const rows = $derived(view.app.list.rows);
  const row = $derived($rows?.find(({ id }) => id === session.id));
  let actionsOf = $state<typeof cardActions>();

  $effect(() => {
    if (row && !actionsOf)
      void attempt(
        async () => (actionsOf = (await idleUntil(import('../sidebar/conversation-actions'))).cardActions),
      );
  });
</script>

<svelte:head><title>{view.meta.createdAt ? `${view.title} · Easel` : 'Easel'}</title></svelte:head>

<header class="@container flex h-header shrink-0 items-center gap-1 ps-4 pe-2">
  <SidebarButton />
  <IconButton
    icon={ChevronsLeft}
    label="Session history"
    class="-ms-1.5"
    onclick={() => (view.panel = 'history')}
  />
  {#if view.meta.project}<Lazy
      load={() => import('$lib/features/projects/components/ProjectCrumb.svelte')}
      props={{ session }}
      quiet
    />{/if}
  <h1 class="min-w-0 grow truncate pe-2 font-semibold" dir="auto">{view.title}</h1>
  {#if view.meta.members}<IconButton
      icon={Users}
      label="Team"
      class="phone:hidden"
      onclick={() => (view.panel = 'team')}
    />{/if}
  <PlansButton {view} />
  <FilesButton {session} />
  <IconButton
    icon={PanelRight}
    label="Toggle canvas"
    pressed={view.canvasOpen}
    onclick={() => view.toggleCanvas()}
  />
  <Menu label="Conversation menu" icon={EllipsisVertical} items={menuOf(view, row, actionsOf)} />
</header>
