<script lang="ts">
  import EllipsisVertical from '@lucide/svelte/icons/ellipsis-vertical';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import type { Snippet } from 'svelte';
  import type { Session } from '$lib/workspace/session';
  import FilesButton from '../files/FilesButton.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import Menu from '../kit/Menu.svelte';
  import { menuOf } from './menu';
  import { viewOf } from './view.svelte';

  const { session, leading }: { session: Session; leading?: Snippet } = $props();
  const view = $derived(viewOf(session));
</script>

<svelte:head><title>{view.meta.createdAt ? `${view.title} · Easel` : 'Easel'}</title></svelte:head>

<header class="@container flex h-12 shrink-0 items-center gap-1 px-2">
  {@render leading?.()}
  <h1 class="min-w-0 grow truncate px-2 font-semibold" dir="auto">{view.title}</h1>
  <FilesButton {session} />
  <IconButton
    icon={PanelRight}
    label="Toggle canvas"
    pressed={view.canvasOpen}
    onclick={() => (view.canvasOpen = !view.canvasOpen)}
  />
  <Menu label="Conversation menu" icon={EllipsisVertical} items={menuOf(view)} />
</header>
