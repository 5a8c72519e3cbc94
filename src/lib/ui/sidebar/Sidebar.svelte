<script lang="ts">
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import Presentation from '@lucide/svelte/icons/presentation';
  import Settings from '@lucide/svelte/icons/settings';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import { page } from '$app/state';
  import { getFeatures } from '../features.svelte';
  import Button from '../kit/Button.svelte';
  import IconButton from '../kit/IconButton.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Notice from '../kit/Notice.svelte';
  import Slot from '../Slot.svelte';
  import { afterListShows } from '../state/after-list';
  import { getApp } from '../state/app-context';
  import { getShell } from '../state/shell.svelte';
  import SaveStatus from './SaveStatus.svelte';

  const app = getApp();
  const shell = getShell();
  const features = getFeatures();
  const { rows, error } = app.list;
</script>

<div class="flex h-header shrink-0 items-center gap-2 ps-4 pe-2">
  <Presentation size={20} class="text-accent" />
  <p class="grow text-base font-semibold">Easel</p>
  <IconButton icon={PanelLeft} label="Hide sidebar" onclick={() => (shell.sidebarOpen = false)} />
</div>

<div class="flex min-h-0 grow flex-col overflow-y-auto">
  <div class="px-2">
    <a href="#/" class="row" onclick={() => shell.resetNewConversation()}><SquarePen />New conversation</a>
    <Slot name="sidebarLinks" props={{ app, shell }} />
  </div>

  <Slot name="sidebar" props={{ app, shell }} />

  {#if $error}
    <Notice kind="error" title="The list could not be read." class="m-2">
      {$error}
      {#snippet actions()}<Button size="sm" onclick={() => app.list.reload()}>Try again</Button>{/snippet}
    </Notice>
  {/if}

  {#if $rows?.length}
    <Lazy load={() => features.with(import('./ConversationList.svelte'))} quiet />
  {:else if $rows}
    <h2 class="px-4 pt-4.5 pb-2 text-xs font-medium text-muted">Conversations</h2>
    <nav aria-label="Conversations" class="px-4 text-xs text-muted">
      Your conversations will be listed here.
    </nav>
  {/if}
</div>

{#await afterListShows(app) then}
  {#if $rows?.length}<Slot name="sidebarFooter" props={{ app, shell }} />{/if}
{/await}

<div class="flex shrink-0 items-center gap-2 py-2 ps-2 pe-4">
  <a href="#/settings" class="row" aria-current={page.route.id?.startsWith('/settings') ? 'page' : undefined}>
    <Settings />Settings
  </a>
  <SaveStatus />
</div>
