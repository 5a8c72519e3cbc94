<script lang="ts">
  import '$lib/markdown/prose.css';
  import { untrack } from 'svelte';
  import { MarkdownStream } from '$lib/markdown/stream';
  import Blocks from './Blocks.svelte';
  import { groupsOf } from './groups';
  import type { MarkdownHost } from './host';

  interface Props {
    text: string;
    streaming?: boolean;
    host?: MarkdownHost;
  }

  const { text, streaming = false, host = {} }: Props = $props();

  const GROUP_BLOCKS = 8;
  const streamed = untrack(() => streaming);
  const stream = new MarkdownStream();
  const blocks = $derived(stream.update(text, streaming));
  const [first = [], ...later] = $derived(streamed ? groupsOf(blocks, GROUP_BLOCKS) : [blocks]);

  /** Marks a group after its first frame. Skipped any sooner, it would have no true height to keep. */
  function markMeasured(group: HTMLElement): () => void {
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => group.toggleAttribute('data-measured', true));
    });
    return () => cancelAnimationFrame(frame);
  }
</script>

<div class="markdown">
  <Blocks blocks={first} {host} />
  {#each later as group, index (index)}
    <div class="blocks" {@attach markMeasured}><Blocks blocks={group} {host} /></div>
  {/each}
</div>

<style>
  /* Blocks that have left the screen are skipped, so that each frame of a long reply costs the same. */
  .blocks {
    display: flow-root;
    contain-intrinsic-height: auto 40rem;
    overflow-clip-margin: 4px;
  }

  .blocks:global([data-measured]):not(:last-child) {
    content-visibility: auto;
  }
</style>
