<script lang="ts">
  import CheckCheck from '@lucide/svelte/icons/check-check';
  import X from '@lucide/svelte/icons/x';
  import { getFeatures } from '../features.svelte';
  import Chip from '../kit/Chip.svelte';
  import { formatCount } from '../kit/format';
  import IconButton from '../kit/IconButton.svelte';
  import Menu from '../kit/overlays/Menu.svelte';
  import { conversationActions } from '../menus';
  import { getApp } from '../state/app-context';
  import FilterMenu from './FilterMenu.svelte';
  import type { SidebarState } from './sidebar-state.svelte';

  const { sidebar, group = 'Conversations' }: { sidebar: SidebarState; group?: string } = $props();
  const app = getApp();
  const features = getFeatures();
  const { tag } = $derived(sidebar.filter);
</script>

<div class="mt-2.5 flex min-h-8 shrink-0 items-center ps-4 pe-2.5 text-xs font-medium text-muted">
  {#if sidebar.selecting}
    <p aria-live="polite" class="grow text-ink">{formatCount(sidebar.selected.length)} selected</p>
    <IconButton
      icon={CheckCheck}
      size="sm"
      label="Select all"
      onclick={() => sidebar.select(sidebar.shown)}
    />
    {#if sidebar.selected.length > 0}
      <Menu
        label="Act on selection"
        size="sm"
        align="start"
        items={conversationActions(features, app, sidebar.selected, () => sidebar.endSelection())}
      />
    {/if}
    <IconButton icon={X} size="sm" label="End selection" onclick={() => sidebar.endSelection()} />
  {:else}
    <h2 class="shrink-0 grow pe-2">{group}</h2>
    {#if tag !== undefined}
      <button
        type="button"
        aria-label="Clear tag {tag}"
        class="me-1 flex min-w-0 items-center rounded-full touch:min-h-11"
        onclick={() => sidebar.setFilter({ tag: undefined })}
      >
        <Chip tone="accent" icon={X}>{tag}</Chip>
      </button>
    {/if}
    <FilterMenu {sidebar} />
  {/if}
</div>
