<script lang="ts">
  import { onMount, untrack, type Snippet } from 'svelte';
  import { afterNavigate, goto } from '$app/navigation';
  import type { App } from '$lib/app';
  import { followIndexLater } from '$lib/features/search/components/follow-later';
  import Palette from '$lib/features/search/components/Palette.svelte';
  import { handleShortcut } from '../commands/shortcuts';
  import Lazy from '../kit/Lazy.svelte';
  import SaveStatus from '../sidebar/SaveStatus.svelte';
  import Sidebar from '../sidebar/Sidebar.svelte';
  import { setApp } from '../state/app-context';
  import { leftUnsent } from '../state/draft.svelte';
  import { setShell, Shell } from '../state/shell.svelte';
  import Banners from './Banners.svelte';
  import { guardData } from './guard-data';
  import { guardInput } from './guard-input';
  import Panes from './Panes.svelte';
  import RouteConversation from './RouteConversation.svelte';
  import { prepareForReturn } from './start-up';

  const { app, children }: { app: App; children: Snippet } = $props();
  const { local } = setApp(untrack(() => app));
  const shell = setShell(new Shell(local));

  const closeOverlay = (): void => (shell.overlay = undefined);

  onMount(() => guardData(app));
  onMount(() => followIndexLater(app));
  onMount(() => void prepareForReturn(app));
  onMount(() => {
    const id = shell.conversationId === shell.draftId && leftUnsent(app);
    if (id) void goto(`#/c/${id}`, { replaceState: true });
  });
  guardInput(shell);
  afterNavigate(() => (shell.drawerOpen = false));
</script>

<svelte:head><title>Easel</title></svelte:head>
<svelte:window onkeydown={(event) => handleShortcut(event, shell)} />

<Panes
  canvasOpen={shell.view?.canvasOpen ?? false}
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
    {#if !shell.sidebarOpen}<div class="sr-only"><SaveStatus /></div>{/if}
  {/snippet}

  {#snippet canvas()}
    {#key shell.view}
      {const session = shell.view?.session}
      {#if session}<Lazy load={() => import('../canvas/CanvasPane.svelte')} props={{ session }} />{/if}
    {/key}
  {/snippet}
</Panes>

{#if shell.overlay === 'palette'}
  <Palette onclose={closeOverlay} />
{:else if shell.overlay === 'shortcuts'}
  <Lazy quiet load={() => import('../commands/ShortcutsDialog.svelte')} props={{ onclose: closeOverlay }} />
{/if}
