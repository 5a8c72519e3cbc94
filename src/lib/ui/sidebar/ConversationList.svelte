<script lang="ts">
  import { tick } from 'svelte';
  import { on } from 'svelte/events';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { getFeatures } from '../features.svelte';
  import { indexAfterKey } from '../kit/keys';
  import { getApp } from '../state/app-context';
  import { getShell } from '../state/shell.svelte';
  import ConversationCard from './ConversationCard.svelte';
  import ListHeader from './ListHeader.svelte';
  import { linesOf } from './listing';
  import { SidebarState } from './sidebar-state.svelte';
  import { today } from './today';

  const shell = getShell();
  const sidebar = new SidebarState(getApp(), getFeatures().all('listFilters'));
  const currentId = $derived(shell.conversationId);

  let nav: HTMLElement | undefined;
  let list = $state<VirtualizerHandle>();
  let width = $state(0);
  let topIndex = $state(0);
  let focusedId = $state<string>();

  // The first group's heading is left out, since the list's header shows it.
  const lines = $derived(linesOf(sidebar.shown, today()).slice(1));
  const cursor = $derived(
    Math.max(
      0,
      lines.findIndex(({ key }) => key === (focusedId ?? currentId)),
    ),
  );

  async function onkeydown(event: KeyboardEvent): Promise<void> {
    if (!(event.target instanceof HTMLAnchorElement)) return;
    const ids = lines.flatMap(({ row }) => row?.id ?? []);
    const index = indexAfterKey(event.key, ids.indexOf(focusedId ?? ''), ids.length);
    if (index === undefined) return;
    event.preventDefault();
    focusedId = ids[index];
    await tick();
    list?.scrollToIndex(cursor, { align: 'nearest' });
    focusCursor();
  }

  function focusCursor(): void {
    nav?.querySelector<HTMLElement>('a[tabindex="0"]')?.focus({ preventScroll: true });
  }

  // A card that is moved or removed drops the focus, which should stay in the list.
  $effect.pre(() => {
    if (lines.length === 0 || !nav?.contains(document.activeElement)) return;
    void tick().then(() => document.activeElement === document.body && focusCursor());
  });
</script>

<ListHeader {sidebar} group={(lines[topIndex] ?? lines[0])?.group} />
<nav
  aria-label="Conversations"
  bind:this={nav}
  bind:clientWidth={width}
  {@attach (element) => on(element, 'keydown', onkeydown)}
  class="min-h-24 grow basis-0 overflow-y-auto overscroll-contain px-2"
>
  {#if lines.length === 0}
    <p class="px-2 py-1 text-muted">The filter hides every conversation.</p>
  {:else}
    <!-- Lines have fixed heights, so none need be hidden until it is measured, and focus can move to any. -->
    <Virtualizer
      bind:this={list}
      data={lines}
      getKey={({ key }) => key}
      itemSize={32}
      keepMounted={[cursor]}
      itemProps={() => ({ style: { visibility: 'visible' } })}
      onscroll={(offset) => (topIndex = list?.findItemIndex(offset) ?? 0)}
    >
      {#snippet children({ row, group, level }, index)}
        {#if row}
          <div onfocusin={() => (focusedId = row.id)}>
            <ConversationCard
              {row}
              {level}
              {sidebar}
              {width}
              current={row.id === currentId}
              tabbable={index === cursor}
            />
          </div>
        {:else}
          <h2 class="px-2 pt-4.5 pb-1.5 text-xs font-medium text-muted">{group}</h2>
        {/if}
      {/snippet}
    </Virtualizer>
  {/if}
</nav>
