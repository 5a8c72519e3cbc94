<script lang="ts">
  import '$lib/markdown/prose.css';
  import { untrack } from 'svelte';
  import { MarkdownStream } from '$lib/markdown/stream';
  import Blocks from './Blocks.svelte';
  import { groupsOf } from './groups';
  import type { MarkdownHost } from './host';
  import { beginning, weightOf } from './portions';

  interface Props {
    text: string;
    streaming?: boolean;
    host?: MarkdownHost;
  }

  const { text, streaming = false, host = {} }: Props = $props();

  const GROUP_BLOCKS = 8;
  /** A long text is put on the page this many elements at a time, with a frame between. */
  const PORTION = 1500;
  const streamed = untrack(() => streaming);
  const stream = new MarkdownStream();
  let allowance = $state(PORTION);
  const parsed = $derived(stream.update(text, streaming));
  const weight = $derived(weightOf(parsed));
  const blocks = $derived(beginning(parsed, allowance));
  const grouped = $derived(streamed || weight > PORTION);
  const [first = [], ...later] = $derived(grouped ? groupsOf(blocks, GROUP_BLOCKS) : [blocks]);

  $effect(() => {
    // Half a portion is kept in hand, so that a reply which streams never waits.
    const next = Math.min(allowance, weight) + PORTION;
    if (Math.abs(next - allowance) < PORTION / 2) return;
    const frame = requestAnimationFrame(() => (allowance = next));
    return () => cancelAnimationFrame(frame);
  });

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
