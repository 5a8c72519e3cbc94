<!-- @component Sidebar, main pane, canvas and files side by side; on a phone one at a time, with the sidebar as a drawer. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { phone } from '../kit/media';
  import Modal from '../kit/overlays/Modal.svelte';
  import Splitter from '../kit/Splitter.svelte';
  import { fitVisualViewport } from './viewport';

  interface Props {
    sidebar: Snippet;
    main: Snippet;
    canvas: Snippet;
    files: Snippet;
    /** Spans the window, above whichever panes are shown. */
    banner?: Snippet;
    sidebarOpen: boolean;
    canvasOpen: boolean;
    filesOpen: boolean;
    /** The canvas covers the other panes. They are only made invisible, so that they keep their scroll positions. */
    fullScreen: boolean;
    width: number;
    sidebarWidth?: number;
    /** The canvas's share of the width beside the sidebar, from 0 to 1. */
    canvasShare?: number;
  }

  const MIN_SIDEBAR = 200;
  const MAX_SIDEBAR = 420;
  const MIN_PANE = 280;
  const FILES_WIDTH = 320;

  let {
    sidebar,
    main,
    canvas,
    files,
    banner,
    sidebarOpen = $bindable(),
    canvasOpen,
    filesOpen,
    fullScreen,
    width,
    sidebarWidth = $bindable(256),
    canvasShare = $bindable(0.47),
  }: Props = $props();

  const covers = $derived(fullScreen && canvasOpen && !phone.current);
  const room = $derived(width - (sidebarOpen ? sidebarWidth : 0) - (filesOpen ? FILES_WIDTH : 0));
  const canvasWidth = $derived(Math.round(Math.max(MIN_PANE, Math.min(room - MIN_PANE, room * canvasShare))));
</script>

<div
  {@attach fitVisualViewport}
  class="fixed inset-x-0 top-0 flex h-dvh flex-col px-[env(safe-area-inset-left)] pt-[env(safe-area-inset-top)] pb-[env(safe-area-inset-bottom)]"
>
  {@render banner?.()}
  <div class={['relative flex min-h-0 grow', covers && 'invisible']}>
    {#if sidebarOpen && phone.current}
      <Modal
        label="Sidebar"
        onclose={() => (sidebarOpen = false)}
        class="h-dvh max-h-none w-80 max-w-[85vw] animate-slide bg-side [--slide-from:-100%]"
      >
        {@render sidebar()}
      </Modal>
    {:else if sidebarOpen}
      <aside aria-label="Sidebar" class="flex shrink-0 bg-side" style:width="{sidebarWidth}px">
        <div class="flex min-w-0 grow flex-col">{@render sidebar()}</div>
        <Splitter
          label="Resize sidebar"
          pane="left"
          min={MIN_SIDEBAR}
          max={MAX_SIDEBAR}
          bind:size={sidebarWidth}
        />
      </aside>
    {/if}

    <main class="flex min-w-0 grow basis-0">
      <div
        class={[
          'relative flex min-w-0 grow basis-0 flex-col',
          canvasOpen && 'phone:not-has-[dialog[open]]:hidden',
        ]}
      >
        {@render main()}
      </div>
      {#if canvasOpen}
        {#if !phone.current}
          <Splitter
            label="Resize canvas"
            pane="right"
            min={MIN_PANE}
            max={room - MIN_PANE}
            bind:size={() => canvasWidth, (size) => (canvasShare = size / room)}
          />
        {/if}
        <div
          class={['flex min-w-0 flex-col', covers ? 'visible absolute inset-0 z-20' : 'relative']}
          style:width={phone.current || covers ? '100%' : `${canvasWidth}px`}
        >
          {@render canvas()}
        </div>
      {/if}
      {#if filesOpen}
        <div class="shrink-0" style:width="{phone.current ? 0 : FILES_WIDTH}px">{@render files()}</div>
      {/if}
    </main>
  </div>
</div>
