<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import SquareCheck from '@lucide/svelte/icons/square-check';
  import type { ConversationRow } from '$lib/domain/conversation/conversation';
  import { getFeatures } from '../features.svelte';
  import Chip from '../kit/Chip.svelte';
  import Menu from '../kit/overlays/Menu.svelte';
  import { conversationActions } from '../menus';
  import { getApp } from '../state/app-context';
  import { labelsOf } from './listing';
  import type { SidebarState } from './sidebar-state.svelte';
  import StatusMark from './StatusMark.svelte';
  import TagChips from './TagChips.svelte';

  interface Props {
    row: ConversationRow;
    level?: number;
    sidebar: SidebarState;
    current: boolean;
    /** Tab stops at one card; the arrow keys reach the others. */
    tabbable: boolean;
    width: number;
  }

  const { row, level = 0, sidebar, current, tabbable, width }: Props = $props();
  const id = $props.id();
  const app = getApp();
  const features = getFeatures();
  const { preferences } = app.settings;
  const { states } = app.runs;

  let menuOpen = $state(false);
  const tabindex = $derived(tabbable ? 0 : -1);
  const ticked = $derived(sidebar.isTicked(row.id));
  const chips = $derived(labelsOf(row, $preferences));

  function onclick(event: MouseEvent): void {
    if (!sidebar.selecting && !event.shiftKey) return;
    event.preventDefault();
    sidebar.toggle(row.id, event.shiftKey);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== ' ') return;
    event.preventDefault();
    sidebar.toggle(row.id, event.shiftKey);
  }
</script>

<div
  class={[
    'group relative flex h-8 items-center gap-1.5 rounded-lg ps-2 pe-0.5 select-none touch:h-11',
    ticked ? 'bg-soft' : ['hover:bg-hover', (current || menuOpen) && 'bg-hover'],
  ]}
>
  {#if sidebar.selecting}
    <input
      type="checkbox"
      tabindex="-1"
      aria-label={row.title}
      checked={ticked}
      onclick={(event) => sidebar.toggle(row.id, event.shiftKey)}
      class="relative z-1 me-0.5 size-4 shrink-0"
    />
  {/if}
  {#if level > 0}<CornerDownRight
      size={14}
      class={['shrink-0 text-muted', level > 1 ? 'ms-6' : 'ms-1.5']}
    />{/if}
  <a
    id="{id}-link"
    href="#/c/{row.id}"
    dir="auto"
    title={row.title}
    aria-current={current ? 'page' : undefined}
    aria-describedby="{id}-status"
    {tabindex}
    {onclick}
    {onkeydown}
    class={[
      'min-w-0 grow truncate text-left outline-none after:absolute after:inset-0 after:rounded-lg',
      'after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2 focus-visible:after:outline-solid',
      row.archived && 'text-muted',
    ]}
  >
    {row.title}
  </a>
  {#if row.archived}<Chip>Archived</Chip>{/if}
  {#if chips.length > 0}
    <TagChips
      tags={chips}
      room={width * (row.archived ? 0.25 : 0.4)}
      {tabindex}
      onpick={(tag) => sidebar.setFilter({ tag })}
    />
  {/if}

  <!-- With a mouse the mark and the menu button share one place; on a touch screen both are shown. -->
  <div class="flex shrink-0 items-center">
    <div
      class={[
        'pointer-events-none absolute end-2 touch:static',
        'not-touch:group-hover:opacity-0 not-touch:group-has-focus-visible:opacity-0',
        menuOpen && 'not-touch:opacity-0',
      ]}
    >
      <StatusMark id="{id}-status" {row} run={$states.get(row.id)} />
    </div>
    <Menu
      label="Options"
      align="start"
      bind:open={menuOpen}
      items={[
        ...conversationActions(features, app, [row]),
        { separator: true },
        { label: 'Select', icon: SquareCheck, onselect: () => sidebar.toggle(row.id) },
      ]}
    >
      {#snippet trigger(props)}
        <!-- This is a plain button, because an IconButton in every card would be most of the list's rendering time. -->
        <button
          type="button"
          popovertarget={props.popovertarget}
          aria-haspopup={props['aria-haspopup']}
          aria-expanded={props['aria-expanded']}
          aria-label="Options"
          aria-describedby="{id}-link"
          title="Options"
          {tabindex}
          class="relative grid size-7 place-items-center rounded-lg text-muted opacity-0 group-hover:opacity-100 group-has-focus-visible:opacity-100 hover:text-ink aria-expanded:opacity-100 touch:size-11 touch:opacity-100"
        >
          <svg viewBox="0 0 24 24" aria-hidden="true" class="size-4 stroke-current stroke-[3.75]">
            <path d="M5 12h0m7 0h0m7 0h0" stroke-linecap="round" />
          </svg>
        </button>
      {/snippet}
    </Menu>
  </div>
</div>
