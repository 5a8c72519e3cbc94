<!-- @component Holds a page's frame at the chosen width. Only styles change with the width, so the page keeps running. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import { fitPage, type PageWidth } from '../widths';

  interface Props {
    choice: PageWidth;
    /** Puts the frame into its container. */
    show: Attachment<HTMLElement>;
    /** There is no page to see. */
    empty: boolean;
    /** Lies over the page. */
    children: Snippet;
  }

  const { choice, show, empty, children }: Props = $props();

  let room = $state(0);
  const { width, scale } = $derived(fitPage(choice, room));
</script>

<div class="relative isolate min-h-24 grow basis-0 overflow-clip bg-side" bind:clientWidth={room}>
  <div
    class={[
      'absolute top-0 left-1/2 origin-top -translate-x-1/2 scheme-light',
      empty ? 'invisible' : 'bg-white ring-1 ring-line',
    ]}
    style:width={choice === 'fill' ? '100%' : `${width}px`}
    style:height="{100 / scale}%"
    style:scale
    {@attach show}
  ></div>
  {@render children()}
</div>
