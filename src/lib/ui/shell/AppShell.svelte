<script lang="ts">
  import { onMount, untrack, type Snippet } from 'svelte';
  import { page } from '$app/state';
  import { afterNavigate, goto } from '$app/navigation';
  import type { App } from '$lib/app';
  import { CANVAS_SLOTS } from '../canvas/slots';
  import { handleShortcut } from '../commands/shortcuts';
  import { getFeatures } from '../features.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import SaveStatus from '../sidebar/SaveStatus.svelte';
  import Sidebar from '../sidebar/Sidebar.svelte';
  import Slot from '../Slot.svelte';
  import { setApp } from '../state/app-context';
  import { conversationToReopen } from '../state/draft.svelte';
  import { setShell, Shell } from '../state/shell.svelte';
  import Banners from './Banners.svelte';
  import { guardData } from './guard-data';
  import { guardInput } from './guard-input';
  import Panes from './Panes.svelte';
  import { preloadTranscript } from './preload';
  import RouteConversation from './RouteConversation.svelte';

  const { app, children }: { app: App; children: Snippet } = $props();
  const { local, list } = setApp(untrack(() => app));
  const shell = setShell(new Shell(local));
  const features = getFeatures();
  const { rows } = list;

  const closeOverlay = (): void => (shell.overlay = undefined);

  onMount(() => guardData(app));
  for (const { start } of features.list) onMount(() => start?.(app));
  onMount(() => void preloadTranscript(app));
  onMount(() => {
    const id = shell.conversationId === shell.newConversationId && conversationToReopen(app);
    if (id) void goto(`#/c/${id}`, { replaceState: true });
  });
  // Only an empty first screen does without the features' tables.
  $effect(() => {
    if (page.route.id !== '/' || $rows?.length) features.preload();
  });
  guardInput(shell);
  afterNavigate(() => (shell.drawerOpen = false));
</script>

<svelte:head><title>Easel</title></svelte:head>
<svelte:window
  bind:innerWidth={shell.windowWidth}
  onkeydown={(event) => handleShortcut(event, shell, features)}
/>

<Panes
  canvasOpen={shell.view?.canvasOpen ?? false}
  filesOpen={shell.view?.filesOpen ?? false}
  fullScreen={shell.view?.fullScreen ?? false}
  width={shell.windowWidth}
  bind:sidebarOpen={shell.sidebarOpen}
  bind:sidebarWidth={shell.layout.sidebarWidth}
  bind:canvasShare={shell.layout.canvasShare}
>
  {#snippet banner()}<Banners />{/snippet}
  {#snippet sidebar()}<Sidebar />{/snippet}

  {#snippet main()}
    {#key shell.conversationId}
      {const id = shell.conversationId}
      {#if id}<RouteConversation {id} />{/if}
    {/key}
    {@render children()}
    {#if !shell.sidebarOpen || shell.view?.fullScreen}<div class="visible sr-only"><SaveStatus /></div>{/if}
  {/snippet}

  {#snippet canvas()}
    {#key shell.view}
      {const session = shell.view?.session}
      {#if session}<Lazy
          load={() => features.with(import('../canvas/CanvasPane.svelte'), CANVAS_SLOTS)}
          props={{ session }}
        />{/if}
    {/key}
  {/snippet}

  {#snippet files()}
    {#key shell.view}
      {const view = shell.view}
      {#if view}<Lazy load={() => import('../files/FilesDrawer.svelte')} props={{ view }} quiet />{/if}
    {/key}
  {/snippet}
</Panes>

<Slot name="overlay" props={{ app, shell, onclose: closeOverlay }} />
