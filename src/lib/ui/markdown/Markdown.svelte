<script lang="ts">
  import '$lib/markdown/prose.css';
  import { untrack } from 'svelte';
  import { parseExtracted } from '$lib/markdown/parse';
  import { MarkdownStream } from '$lib/markdown/stream';
  import Blocks from './Blocks.svelte';
  import { groupsOf } from './groups';
  import type { MarkdownHost } from './host';
  import { prefixOf, weightOf } from './weight';

  interface Props {
    text: string;
    streaming?: boolean;
    /** The text was extracted from a document. */
    extracted?: boolean;
    host?: MarkdownHost;
  }

  const { text, streaming = false, extracted = false, host = {} }: Props = $props();

  const GROUP_BLOCKS = 8;
  /** A long text is put on the page this many elements at a time, with a frame between. */
  const BATCH_WEIGHT = 1500;
  const streamed = untrack(() => streaming);
  const stream = new MarkdownStream();
  let shownWeight = $state(BATCH_WEIGHT);
  const parsed = $derived(extracted ? parseExtracted(text) : stream.update(text, streaming));
  const weight = $derived(weightOf(parsed));
  const blocks = $derived(prefixOf(parsed, shownWeight));
  const grouped = $derived(streamed || weight > BATCH_WEIGHT);
  const [first = [], ...later] = $derived(grouped ? groupsOf(blocks, GROUP_BLOCKS) : [blocks]);

  $effect(() => {
    // The limit stays half a batch ahead of the text, so that a streaming reply never waits.
    const next = Math.min(shownWeight, weight) + BATCH_WEIGHT;
    if (Math.abs(next - shownWeight) < BATCH_WEIGHT / 2) return;
    const frame = requestAnimationFrame(() => (shownWeight = next));
    return () => cancelAnimationFrame(frame);
  });

  /** Marks a group after its first frame. The browser may skip it from then on, because it knows the group's height. */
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
