<script lang="ts">
  import { tick, type Snippet } from 'svelte';
  import { on } from 'svelte/events';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { indexAfterKey } from '../kit/keys';
  import ConversationCard from './ConversationCard.svelte';
  import { linesOf } from './listing';
  import type { SidebarState } from './sidebar-state.svelte';
  import { today } from './today';

  interface Props {
    sidebar: SidebarState;
    currentId?: string;
    /** Stays above the list, and is told the group at its top. */
    header: Snippet<[group: string | undefined]>;
    empty: Snippet;
  }

  const { sidebar, currentId, header, empty }: Props = $props();

  let list = $state<VirtualizerHandle>();
  let width = $state(0);
  let topIndex = $state(0);
  let focusedId = $state<string>();

  // The header stands in for the first heading.
  const lines = $derived(linesOf(sidebar.shown, today()).slice(1));
  const cursor = $derived(
    Math.max(
      0,
      lines.findIndex(({ key }) => key === (focusedId ?? currentId)),
    ),
  );

  async function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): Promise<void> {
    if (!(event.target instanceof HTMLAnchorElement)) return;
    const nav = event.currentTarget;
    const ids = lines.flatMap(({ row }) => row?.id ?? []);
    const index = indexAfterKey(event.key, ids.indexOf(focusedId ?? ''), ids.length);
    if (index === undefined) return;
    event.preventDefault();
    focusedId = ids[index];
    await tick();
    list?.scrollToIndex(cursor, { align: 'nearest' });
    nav.querySelector<HTMLElement>('a[tabindex="0"]')?.focus({ preventScroll: true });
  }
</script>

{@render header((lines[topIndex] ?? lines[0])?.group)}
<nav
  aria-label="Conversations"
  bind:clientWidth={width}
  {@attach (nav) => on(nav, 'keydown', onkeydown)}
  class="min-h-24 grow basis-0 overflow-y-auto overscroll-contain px-2"
>
  {#if lines.length === 0}
    {@render empty()}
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
      {#snippet children({ row, group }, index)}
        {#if row}
          <div onfocusin={() => (focusedId = row.id)}>
            <ConversationCard
              {row}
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
